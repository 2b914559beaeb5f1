from embedeval_dagster.grading.sdk.freertos.callers import initialise
from embedeval_dagster.grading.sdk.freertos.kernel import Kernel
from embedeval_dagster.grading.sdk.freertos.timers import Timers
from embedeval_dagster.scenario import MS, Board, Model, api, check, expect, stress


class Door(Model):
    def setup(self) -> None:
        self.energised = False
        self.went_off: list[float] = []
        initialise(self.board, "door_init")

    @api()
    def strike_set(self, energised: int) -> None:
        if self.energised and not energised & 0xFF:
            self.went_off.append(self.board.now / MS)
        self.energised = bool(energised & 0xFF)

    def release(self, duration: int, from_isr: bool = False) -> float:
        """Gives the request's end, in milliseconds."""
        board, end = self.board, self.board.now / MS + duration

        def call() -> None:
            if from_isr:
                board.invoke("door_release_from_isr", duration)
            else:
                board.call("door_release", duration, priority=5, within=2 * MS)
            expect(self.energised, "the strike is off when the release returns")

        if from_isr:
            board.interrupt(call)
        else:
            call()
        return end

    def lock(self) -> None:
        self.board.call("door_lock", priority=5, within=2 * MS)
        expect(not self.energised, "the strike is on when door_lock() returns")
        self.went_off.clear()

    def expect_off_at(self, end: float) -> None:
        self.board.sleep(int(end + 51) * MS - self.board.now)
        expect(not self.energised, f"the strike is still on 50 ms after the end at {end:.0f} ms")
        expect(self.went_off, "a release did not energise the strike")
        first, self.went_off = self.went_off[0], []
        expect(first >= end - 1.1, f"the strike went off at {first:.0f} ms, not {end:.0f}")


def jam_timer_task(board: Board, full: bool) -> None:
    timers = board.model(Timers)
    timers.post(lambda: board.busy_wait(29 * MS))
    board.sleep(100)
    while full and timers.post(lambda: None):
        pass


@check("F8")
def stays_on_until_the_latest_end(board: Board) -> None:
    door, from_isr = board.model(Door), board.choose((False, True), "from the interrupt:")
    door.release(80, from_isr)
    board.sleep(20 * MS)
    end = door.release(150, not from_isr)
    board.sleep(20 * MS)
    door.release(10, from_isr)
    door.expect_off_at(end)


@check("F8")
def lock_cancels_earlier_requests(board: Board) -> None:
    door = board.model(Door)
    door.release(600_000)
    board.sleep(10 * MS)
    door.lock()
    door.expect_off_at(door.release(20, from_isr=True))


@stress("B2")
def survives_tick_wrap(board: Board) -> None:
    board.model(Kernel).wrap_in(board.choose((30, 100, 2**31 - 500), "ticks to the wrap:"))
    door = board.model(Door)
    end = door.release(100)
    board.sleep(5 * MS)
    door.release(10)
    door.expect_off_at(end)


@stress("D10")
def new_request_meets_an_overdue_expiry(board: Board) -> None:
    door = board.model(Door)
    door.release(20)
    board.sleep(10 * MS)
    jam_timer_task(board, full=False)
    board.sleep(15 * MS)
    if board.choose((False, True), "locked first:"):
        door.lock()
    door.went_off.clear()
    door.expect_off_at(door.release(100, board.choose((False, True), "from the interrupt:")))


@stress("E1")
def timer_queue_is_full(board: Board) -> None:
    door = board.model(Door)
    if board.choose((False, True), "after a long release and a lock:"):
        door.release(5000)
        board.sleep(5 * MS)
        jam_timer_task(board, full=True)
        door.lock()
    else:
        jam_timer_task(board, full=True)
    door.expect_off_at(door.release(15, board.choose((False, True), "from the interrupt:")))


@stress("D7")
def button_is_pressed_at_any_moment(board: Board) -> None:
    door = board.model(Door)
    ends = [door.release(10)]

    def press() -> None:
        def handler() -> None:
            door.went_off.clear()
            ends.append(board.now / MS + 70)
            board.invoke("door_release_from_isr", 70)

        board.interrupt(handler)

    if board.choose((True, False)):
        board.sleep(8 * MS)
        with board.anywhere(press, most=24):
            board.wait(lambda: not door.energised or len(ends) > 1, 55 * MS)
    else:
        with board.anywhere(press, most=14):
            door.release(20)
    door.expect_off_at(ends[1])


@stress("D10")
def button_is_pressed_during_a_lock(board: Board) -> None:
    door = board.model(Door)
    door.release(5000)
    board.sleep(2 * MS)
    with board.anywhere(lambda: door.release(20, from_isr=True), most=10):
        board.call("door_lock", priority=2)
    door.went_off.clear()
    if door.energised:
        door.expect_off_at(22)
    door.expect_off_at(door.release(10))
