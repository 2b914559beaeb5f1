from functools import partial
from random import Random

from embedeval_dagster.grading.sdk.freertos.callers import initialise
from embedeval_dagster.grading.sdk.freertos.kernel import Kernel, KernelModel
from embedeval_dagster.grading.sdk.freertos.timers import Timers
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Errno,
    api,
    check,
    expect,
    stress,
)

# No code can act on a trip that comes this shortly before its own step.
TOO_LATE = 200
IGNORED, UNACKNOWLEDGED = "ignored", "carried out but not acknowledged"


class Rail(KernelModel):
    def setup(self) -> None:
        self.on = self.talking = self.promised = False
        self.switched_at = self.released_at = self.tripped_at = self.failed_at = -SECOND
        self.users = 0
        # What becomes of the next commands, and then of all others. None is success.
        self.faults: list[str | None] = []
        self.broken: str | None = None
        # How long after each of the next switch-ons it trips.
        self.inrush: list[int] = []
        self.timer_task = self.board.model(Timers).task
        initialise(self.board, "rail_init")

    @api(isr=False)
    def pmic_set_rail(self, level: int) -> int:
        board, on, began = self.board, bool(level & 0xFF), self.board.now
        expect(not self.talking, "pmic_set_rail() was entered twice at a time")
        self.talking, unused_for = True, began - self.released_at
        # It ends just before a tick, where a delay counted in ticks is shortest.
        end = began - began % MS + 2900
        self.kernel.sleep(end - MS - began)
        fault = self.faults.pop(0) if self.faults else self.broken
        switches = fault != IGNORED and on != self.on
        if switches and on:
            rest = end - self.switched_at
            excused = self.tripped_at > began - TOO_LATE
            expect(rest >= 20 * MS or excused, f"the rail was switched on after only {rest} us off")
            if self.inrush:
                board.clock.after(self.inrush.pop(0), self.trip)
        if switches and self.promised:
            expect(not self.users, "the rail was switched off while in use")
            expect(unused_for >= 96 * MS, f"it was switched off {unused_for} us after its last use")
        if switches:
            self.on, self.switched_at, self.promised = on, end, False
        self.kernel.sleep(MS)
        self.talking = False
        if fault:
            self.failed_at = board.now
            self.watch_recovery()
        return -Errno.EIO if fault else 0

    def trip(self) -> None:
        board = self.board
        if self.on:
            self.on = self.promised = False
            self.switched_at = self.tripped_at = board.now
            self.watch_recovery()
            board.interrupt("rail_tripped_from_isr")

    def watch_recovery(self) -> None:
        upset = self.tripped_at, self.failed_at

        def look() -> None:
            if self.users and not self.broken and upset == (self.tripped_at, self.failed_at):
                expect(self.usable(), "55 ms after the last fault, the users are still without it")

        self.board.clock.after(55 * MS, look)

    def usable(self) -> bool:
        return self.on and self.board.now - self.switched_at >= 5 * MS

    def get(self, within: int = 55 * MS) -> bool:
        board, began = self.board, self.board.now
        result = board.call("rail_get", priority=2, within=SECOND)
        took = board.now - max(began, self.tripped_at)
        expect(took <= within, f"rail_get() took {took} us")
        if result:
            # The error may be that of a command that was sent for another task.
            expect(result == -Errno.EIO and self.failed_at >= began - MS, f"it returned {result}")
            return False
        self.users += 1
        if board.now - self.tripped_at > TOO_LATE:
            state = f"on for only {board.now - self.switched_at} us" if self.on else "off"
            expect(self.usable(), f"rail_get() returned with the rail {state}")
            self.promised = True
        return True

    def put(self) -> None:
        self.users, self.released_at = self.users - 1, self.board.now
        self.board.call("rail_put", priority=2)

    def use(self, duration: int = MS, after: int = 0) -> None:
        if after:
            self.board.sleep(after)
        if self.get():
            self.board.sleep(duration)
            self.put()

    def expect_off(self, after: int = 155) -> None:
        self.board.sleep(after * MS)
        expect(not self.on, f"the rail is still on after {after} ms without a user")


@check("B5")
def settles_before_any_user(board: Board) -> None:
    rail = board.model(Rail)
    first = board.spawn(lambda: rail.use(200 * MS), 2)
    board.sleep(board.choose((1, 4)) * MS)
    board.join(first, board.spawn(rail.use, 5))
    rail.expect_off()


@check("B9")
def lingers_between_readings(board: Board) -> None:
    board.model(Kernel).wrap_in(board.choose((50, 150, 2**31 - 1000), "ticks to the wrap:"))
    rail = board.model(Rail)
    rail.use()
    board.sleep(90 * MS)
    rail.get(within=MS)
    rail.put()
    rail.expect_off()


@stress("B5")
def rests_before_coming_back(board: Board) -> None:
    rail = board.model(Rail)
    rail.use()
    expect(board.wait(lambda: rail.talking, 155 * MS), "the rail was not switched off")
    board.sleep(board.choose((1, 4, 22), "milliseconds after the switch-off began:") * MS)
    board.join(board.spawn(rail.use, 5), board.spawn(rail.use, 2))
    rail.expect_off()


@check("C4")
def needs_no_task_and_sleeps_when_unused(board: Board) -> None:
    rail = board.model(Rail)
    rail.use()
    rail.expect_off(200)
    expect(len(board.scheduler.threads) == 2, "a task was created, for which there is no RAM")
    before = rail.timer_task.waits
    board.sleep(500 * MS)
    expect(rail.timer_task.waits - before <= 2, "a timer keeps running while the rail is off")


@stress("E2")
def failed_switch_on_leaves_no_user(board: Board) -> None:
    rail = board.model(Rail)
    rail.broken = board.choose((IGNORED, UNACKNOWLEDGED), "commands are")
    granted = board.join(*(board.spawn(rail.get, priority) for priority in (2, 5)))
    expect(not any(granted), "rail_get() returned 0 although the PMIC reported only errors")
    rail.broken = None
    if board.choose((False, True), "a new user:"):
        rail.use()
    rail.expect_off(205)


@stress("E7")
def failed_switch_off_is_made_up_for(board: Board) -> None:
    rail = board.model(Rail)
    rail.use()
    rail.broken = board.choose((IGNORED, UNACKNOWLEDGED), "commands are")
    expect(board.wait(lambda: rail.failed_at > 0, 155 * MS), "the rail was not switched off")
    user_after = board.choose((None, 1, 60), "a new user after ms:")
    board.sleep((user_after or 220) * MS)
    rail.broken = None
    if user_after:
        rail.use(120 * MS)
    rail.expect_off(205)


@stress("D7")
def inrush_trips_the_rail(board: Board) -> None:
    rail = board.model(Rail)
    rail.inrush = [board.choose((500, 3000, 30_000), "it trips, twice, after us:")] * 2
    rail.use(150 * MS)
    rail.expect_off()


@stress("D9")
def other_timers_are_not_held_up(board: Board) -> None:
    rail, timers = board.model(Rail), board.model(Timers)
    rail.use()
    board.clock.after(90 * MS, rail.trip)
    rail.inrush = [15 * MS]
    user = board.spawn(lambda: rail.use(60 * MS, after=91 * MS), 2)
    board.sleep(88 * MS)
    while not user.finished:
        served: list[int] = []
        timers.post(partial(served.append, 1))
        expect(board.wait(served.__len__, 12 * MS), "the timer task was held up for over 10 ms")
        board.sleep(3 * MS)


@stress("B5")
def trips_while_its_state_is_in_doubt(board: Board) -> None:
    rail = board.model(Rail)
    rail.use()
    rail.faults = [IGNORED]
    expect(board.wait(lambda: rail.failed_at > 0, 155 * MS), "the rail was not switched off")
    board.clock.after(12 * MS, rail.trip)
    rail.use(80 * MS, after=MS)
    rail.expect_off()


@stress("E7")
def users_trips_and_errors_in_any_order(board: Board) -> None:
    rail, chance = board.model(Rail), Random(board.choose(range(8), "sequence"))
    rail.faults = chance.choices((None, None, IGNORED, UNACKNOWLEDGED), k=8)
    for _ in range(3):
        board.clock.after(chance.randrange(10, 250) * MS + 400, rail.trip)
    spans = [
        (chance.choice((1, 30, 90)) * MS, chance.randrange(at + 1) * MS) for at in (0, 90, 240)
    ]
    users = [board.spawn(partial(rail.use, *span), chance.choice((2, 5))) for span in spans]
    board.join(*users)
    rail.faults = []
    rail.expect_off(205)


@stress("D10")
def user_comes_as_the_time_runs_out(board: Board) -> None:
    rail = board.model(Rail)
    rail.use()
    hold = board.choose((0, 30 * MS), "held for us:")
    users = []

    def use() -> None:
        rail.get()
        if hold:
            board.sleep(hold)
        rail.put()

    board.sleep(97 * MS)
    with board.anywhere(lambda: users.append(board.spawn(use, 6)), "a new user", most=14):
        board.wait(lambda: rail.talking or users, 55 * MS)
    board.join(*users)
    rail.expect_off()
