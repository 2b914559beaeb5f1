from collections.abc import Callable
from random import Random
from typing import NamedTuple

from embedeval_dagster.grading.sdk.cmsis.nvic import Nvic
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Failure,
    Peripheral,
    Timer,
    api,
    check,
    expect,
    stress,
)

IRQ, HZ, STEPS, LAP, HOUR_MS, LATENCY = 9, 32768, 2**24, 512 * SECOND, 3_600_000, 560


class Due(NamedTuple):
    """A delay counts from some moment during alarm_start()."""

    earliest: int
    latest: int
    period: int


class Alarms(Peripheral):
    """The timer, and the application's own account of when each alarm is due."""

    base, registers = 0x40002000, {"CR": 0, "SR": 4, "CNT": 8, "COMPARE": 12}
    match: Timer | None = None
    callback_ended = calls = 0

    def setup(self) -> None:
        self.due: dict[int, Due] = {}
        self.actions: dict[int, Callable[[], object]] = {}
        self.board.model(Nvic).wire(IRQ, self.handle, lambda: self.reg["CR"] & self.reg["SR"] & 1)
        self.write("COMPARE", 0)

    def handle(self) -> None:
        allowed = 10 + 4 * self.calls + self.board.now // (50 * SECOND)
        expect(self.board.interrupts.taken < allowed, "the timer interrupts far more than needed")
        self.board.invoke("TIMER_IRQHandler")

    def read(self, name: str) -> int:
        return self.board.clock.read() * HZ // SECOND % STEPS if name == "CNT" else self.reg[name]

    def write(self, name: str, value: int) -> None:
        clock = self.board.clock
        clock.fire_due()
        self.reg[name] = self.reg[name] & ~value if name == "SR" else value % STEPS
        if name == "COMPARE":
            if self.match:
                self.match.cancel()
            uptime = clock.now + clock.uptime_offset
            soonest = uptime * HZ // SECOND + 2
            step = soonest + (value - soonest) % STEPS
            ahead = -(-step * SECOND // HZ) - uptime
            self.match = clock.every(LAP, lambda: self.reg.update(SR=1), ahead)

    def stall(self) -> None:
        self.board.clock.now += 100

    @api()
    def alarm_expired(self, alarm: int) -> None:
        now = self.board.now
        expect(self.board.in_interrupt, "alarm_expired() was called outside the handler")
        expect(alarm in self.due, f"alarm {alarm} expired, though it was not running")
        earliest, latest, period = self.due.pop(alarm)
        if now < earliest:
            raise Failure("expired_early", "B6", f"alarm {alarm} expired {earliest - now} us early")
        late = now - max(latest, self.callback_ended)
        expect(late <= LATENCY, f"alarm {alarm} expired {late} us late")
        for other, due in self.due.items():
            expect(earliest - due.latest < MS, f"alarm {alarm} went ahead of alarm {other}")
        if period:
            self.due[alarm] = Due(earliest + period, latest + period, period)
        self.calls += 1
        self.actions.pop(alarm, lambda: None)()
        self.callback_ended = self.board.now

    def start(self, alarm: int, delay_ms: int, period_ms: int = 0) -> None:
        self.calls += 1
        earliest, was_running = self.board.now + delay_ms * MS, alarm in self.due
        meanwhile = self.due.setdefault(alarm, Due(earliest, earliest + 200, period_ms * MS))
        self.board.call("alarm_start", alarm, delay_ms, period_ms)
        if was_running or self.due.get(alarm) is meanwhile:
            self.due[alarm] = Due(earliest, self.board.now + delay_ms * MS, period_ms * MS)

    def cancel(self, alarm: int) -> None:
        self.calls += 1
        self.board.call("alarm_cancel", alarm)
        self.due.pop(alarm, None)

    def run(self, duration_ms: int = 20) -> None:
        self.board.sleep(duration_ms * MS)
        for alarm, due in self.due.items():
            expect(self.board.now - due.latest < 2 * MS, f"alarm {alarm} did not expire")


def begin(board: Board, uptime: int = 5 * SECOND) -> Alarms:
    board.clock.uptime_offset = uptime
    alarms = board.model(Alarms)
    board.call("alarm_init")
    return alarms


@check("F8")
def alarms_expire_on_time(board: Board) -> None:
    alarms = begin(board)
    for alarm, delay in [(0, 9), (1, 2), (2, 5), (3, 4), (1, 7), (2, 3)]:
        alarms.start(alarm, delay)
    alarms.cancel(3)
    alarms.cancel(3)
    alarms.run(HOUR_MS // 3)
    alarms.start(2, 6)
    alarms.run()


@check("B6")
def is_never_early_at_any_phase(board: Board) -> None:
    alarms = begin(board)
    for phase in range(0, 31, 3):
        board.sleep(15625 + phase - board.now % 15625)
        alarms.start(0, 125, 125)
        alarms.run(260)
        alarms.cancel(0)


@check("B3")
def periods_do_not_drift(board: Board) -> None:
    alarms = begin(board, LAP - 100 * MS)
    alarms.start(2, 0, 11)
    alarms.run(600)


@check("B2")
def long_delays_and_wrap(board: Board) -> None:
    alarms = begin(board, LAP - 1500)
    for alarm, times in enumerate([(HOUR_MS, HOUR_MS), (1, 0), (512_000, 0), (2, 1_024_001)]):
        alarms.start(alarm, *times)
    alarms.actions[1] = lambda: alarms.start(1, 511_999)
    alarms.run(2 * HOUR_MS + 1000)


@stress("D7")
def short_delay_is_not_missed(board: Board) -> None:
    alarms = begin(board)
    with board.anywhere(alarms.stall, "stall", most=20):
        alarms.start(0, 0)
    alarms.run()


@stress("A6")
def next_alarm_falls_due_in_the_handler(board: Board) -> None:
    alarms = begin(board)
    alarms.start(1, 1)
    board.busy_wait(90)
    alarms.start(0, 1)
    with board.anywhere(alarms.stall, "stall", most=50):
        board.sleep(2 * MS)
    alarms.run()


@stress("D7")
def alarms_follow_each_other_closely(board: Board) -> None:
    alarms = begin(board)
    for lead in range(0, 200, 9):
        alarms.start(0, 2)
        board.busy_wait(lead)
        alarms.start(1, 2)
        board.sleep(max(0, alarms.due[0].earliest - lead // 2 - board.now))
        alarms.start(2, 1)
        alarms.run(4)


@stress("D10")
def slow_callback_changes_alarms_that_are_due(board: Board) -> None:
    change = board.choose(["nothing", "cancel", "postpone"], "the callback's change:")
    alarms = begin(board)

    def change_the_alarms() -> None:
        board.busy_wait(5 * MS)
        for alarm in list(alarms.due) if change != "nothing" else []:
            if change == "cancel":
                alarms.cancel(alarm)
            else:
                alarms.start(alarm, 4, 7 * (alarm == 2))

    alarms.actions[1] = change_the_alarms
    for alarm, times in enumerate([(6, 0), (1, 2), (2, 3), (4, 0)]):
        alarms.start(alarm, *times)
    alarms.run()


@stress("D2")
def alarm_expires_while_main_loop_changes_one(board: Board) -> None:
    changed = board.choose([0, 1], "alarm restarted:")
    alarms = begin(board)
    alarms.start(0, 1, 9)
    board.sleep(950)
    with board.anywhere(alarms.stall, "stall", most=16):
        alarms.start(changed, 5)
    alarms.run(12)


@stress("F8")
def follows_any_sequence_of_changes(board: Board) -> None:
    alarms, random = begin(board, LAP - 60 * MS), Random(3)

    def change() -> None:
        alarm = random.randrange(4)
        if random.random() < 0.25:
            alarms.cancel(alarm)
        else:
            alarms.start(alarm, random.choice([0, 1, 1, 2, 5]), random.choice([0, 0, 1, 3]))

    def slow_change() -> None:
        board.busy_wait(random.choice([0, 40, 900, 3000]))
        change()

    for _ in range(40):
        alarms.actions[random.randrange(4)] = slow_change
        with board.masked():
            change()
        board.sleep(random.randrange(3 * MS))
    alarms.actions.clear()
    alarms.run()
