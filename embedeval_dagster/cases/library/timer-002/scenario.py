from embedeval_dagster.grading.machine.interrupts import UNMASKABLE
from embedeval_dagster.grading.sdk.freertos.callers import initialise
from embedeval_dagster.grading.sdk.freertos.kernel import Kernel
from embedeval_dagster.grading.sdk.freertos.timers import Timers
from embedeval_dagster.scenario import MS, Board, Model, api, check, expect, stress

OFF, PULL, HOLD = range(3)
GLITCH = 100


class Door(Model):
    def setup(self) -> None:
        # The level on the pins, and the last one that lasted long enough for the coil to follow.
        self.driven = self.coil = OFF
        self.driven_at = self.coil_at = self.on_at = self.skipped = 0
        self.pulled_in = False
        self.went_off: list[float] = []
        initialise(self.board, "door_init")

    @api()
    def rtc_millis(self) -> int:
        return ((self.board.now + self.board.clock.uptime_offset) // MS + self.skipped) % 2**32

    @api()
    def strike_set(self, drive: int) -> None:
        if drive & 0xFF != self.driven:
            self.follow()
            self.driven, self.driven_at = drive & 0xFF, self.board.now

    def follow(self) -> None:
        changes = self.driven != self.coil and self.board.now - self.driven_at >= GLITCH
        lasted = (self.driven_at if changes else self.board.now) - self.coil_at
        expect(self.coil != PULL or lasted <= 100 * MS, f"STRIKE_PULL lasted {lasted // MS} ms")
        if not changes:
            return
        if self.driven == HOLD and not self.pulled_in:
            pulled = lasted if self.coil == PULL else 0
            expect(pulled >= 20 * MS - GLITCH, f"STRIKE_HOLD came after {pulled} us of pulling")
        if self.driven != PULL:
            self.pulled_in = self.driven == HOLD
        if self.coil == OFF:
            self.on_at = self.driven_at
        if self.driven == OFF:
            self.went_off.append(self.driven_at / MS)
        self.coil, self.coil_at = self.driven, self.driven_at

    def press(self, duration: int) -> None:
        board = self.board
        board.interrupt(lambda: board.invoke("door_release_from_nmi", duration), UNMASKABLE)

    def release(self, duration: int, by_button: bool = False) -> float:
        """Gives the request's end, in milliseconds."""
        board, end = self.board, self.board.now / MS + duration
        if by_button:
            self.press(duration)
        else:
            board.call("door_release", duration, priority=5, within=2 * MS)
        expect(self.driven, "the strike is off when the release returns")
        return end

    def lock(self) -> None:
        self.board.call("door_lock", priority=5, within=2 * MS)
        expect(not self.driven, "the strike is on when door_lock() returns")

    def expect_off_at(self, end: float, since: float = 0) -> None:
        self.board.sleep(int(end + 51) * MS - self.board.now)
        expect(not self.driven, f"the strike is still on 50 ms after the end at {end:.0f} ms")
        self.board.sleep(GLITCH)
        self.follow()
        times, self.went_off = [time for time in self.went_off if time >= since], []
        expect(times, "a release did not drive the strike")
        expect(times[0] >= end - 1.1, f"the strike went off at {times[0]:.0f} ms, not {end:.0f}")

    def expect_on_from(self, pressed: float, end: float) -> None:
        """For a press that may have met the strike as it went off."""
        self.board.sleep(2 * GLITCH)
        self.follow()
        late = self.coil == OFF or (self.on_at / MS > pressed + 0.2)
        expect(not late, "the strike is off just after the button was pressed")
        self.expect_off_at(end, since=pressed + 0.1)


def jam_timer_task(board: Board, full: bool) -> None:
    timers = board.model(Timers)
    timers.post(lambda: board.busy_wait(29 * MS))
    board.sleep(100)
    while full and timers.post(lambda: None):
        pass


@check("F8")
def stays_on_until_the_latest_end(board: Board) -> None:
    door, by_button = board.model(Door), board.choose((False, True), "first by the button:")
    board.sleep(900)
    door.release(80, by_button)
    board.sleep(20 * MS)
    end = door.release(150, not by_button)
    door.release(10, not by_button)
    board.sleep(20 * MS)
    door.release(10, by_button)
    door.expect_off_at(end)


@check("F8")
def lock_cancels_earlier_requests(board: Board) -> None:
    door = board.model(Door)
    door.release(600_000, board.choose((False, True), "first by the button:"))
    board.sleep(board.choose((1, 15, 90), "locked after ms:") * MS)
    door.lock()
    board.sleep(MS)
    since = board.now / MS
    door.expect_off_at(door.release(60, by_button=True), since)


@stress("B5")
def button_is_pressed_again_and_again(board: Board) -> None:
    door = board.model(Door)
    for _ in range(20):
        board.sleep(7 * MS)
        end = door.release(30, by_button=True)
    door.expect_off_at(end)


@stress("B2")
def survives_the_counters_wrap(board: Board) -> None:
    board.model(Kernel).wrap_in(board.choose((30, 100, 2**31 - 500), "ticks to the wrap:"))
    door = board.model(Door)
    end = door.release(100)
    board.sleep(5 * MS)
    door.release(10, by_button=True)
    door.expect_off_at(end)


@stress("B2")
def works_after_weeks_without_a_visitor(board: Board) -> None:
    door = board.model(Door)
    door.release(10)
    door.expect_off_at(door.release(10, by_button=True))
    for _ in range(3):
        door.skipped += 2**30
        board.sleep(60 * MS)
        expect(not door.driven, "the door opened by itself, weeks after the last request")
    door.expect_off_at(door.release(60, board.choose((False, True), "by the button:")))


@stress("E1")
def timer_queue_is_full(board: Board) -> None:
    door = board.model(Door)
    if board.choose((False, True), "after a long release and a lock:"):
        door.release(5000)
        board.sleep(5 * MS)
        jam_timer_task(board, full=True)
        door.lock()
        board.sleep(MS)
    else:
        jam_timer_task(board, full=True)
    since = board.now / MS
    door.expect_off_at(door.release(15, board.choose((False, True), "by the button:")), since)


class Press:
    """The button, as a sweep's action."""

    def __init__(self, door: Door, duration: int) -> None:
        self.door, self.duration, self.at = door, duration, 0.0

    def __call__(self) -> None:
        self.at = self.door.board.now / MS
        self.door.press(self.duration)

    def expect_served(self, other_end: float = 0) -> None:
        self.door.expect_on_from(self.at, max(other_end, self.at + self.duration))


@stress("D7")
def button_is_pressed_as_the_time_runs_out(board: Board) -> None:
    door = board.model(Door)
    press = Press(door, 70)
    end = door.release(board.choose((12, 85), "an opening of ms:"), by_button=True)
    board.sleep(int(end - 2) * MS - board.now)
    with board.anywhere(press, "NMI", most=24):
        board.wait(lambda: not door.driven or press.at, 55 * MS)
    press.expect_served()


@stress("D2")
def button_is_pressed_during_a_release(board: Board) -> None:
    door = board.model(Door)
    pressed_for, released_for = board.choose(((80, 10), (10, 80)), "ms by button and task:")
    press = Press(door, pressed_for)
    with board.anywhere(press, "NMI", most=12):
        end = door.release(released_for)
    press.expect_served(end)


@stress("D10")
def button_is_pressed_during_a_lock(board: Board) -> None:
    door = board.model(Door)
    press = Press(door, 60)
    door.release(5000, by_button=True)
    board.sleep(board.choose((2, 90), "locked after ms:") * MS)
    with board.anywhere(press, "NMI", most=12):
        board.call("door_lock", priority=2)
        overlapped = bool(press.at)
    if door.driven or not overlapped:
        press.expect_served()
    else:
        board.sleep(55 * MS)
        door.follow()
        expect(
            door.coil == OFF and door.coil_at < (press.at + 1) * MS, "a cancelled press came back"
        )
