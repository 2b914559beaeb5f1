from collections.abc import Callable

from embedeval_dagster.grading.sdk.cmsis.nvic import Nvic
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Peripheral,
    Timer,
    api,
    check,
    expect,
    stress,
)

IRQ, LAP, HOUR, LATENCY = 9, 2**32, 3600 * SECOND, 330


class Alarms(Peripheral):
    """The timer, and the application's own account of when each alarm is due."""

    base, registers = 0x40002000, {"CR": 0, "SR": 4, "CNT": 8, "COMPARE": 12}
    match: Timer | None = None
    callback_ended = 0

    def setup(self) -> None:
        # The earliest and the latest moment that a delay can be counted from, plus the delay.
        self.due: dict[int, tuple[int, int]] = {}
        self.actions: dict[int, Callable[[], object]] = {}
        self.board.model(Nvic).wire(IRQ, self.handle, lambda: self.reg["CR"] & self.reg["SR"] & 1)
        self.write("COMPARE", 0)

    def handle(self) -> None:
        expect(self.board.interrupts.taken < 100, "the timer interrupts far more than needed")
        self.board.invoke("TIMER_IRQHandler")

    def read(self, name: str) -> int:
        return self.board.clock.read() if name == "CNT" else self.reg[name]

    def write(self, name: str, value: int) -> None:
        self.board.clock.fire_due()
        self.reg[name] = self.reg[name] & ~value if name == "SR" else value
        if name == "COMPARE":
            if self.match:
                self.match.cancel()
            ahead = (value - self.board.now - self.board.clock.uptime_offset - 1) % LAP + 1
            self.match = self.board.clock.every(LAP, lambda: self.reg.update(SR=1), ahead)

    def stall(self) -> None:
        self.board.clock.now += 100

    @api()
    def alarm_expired(self, alarm: int) -> None:
        now = self.board.now
        expect(self.board.in_interrupt, "alarm_expired() was called outside the handler")
        expect(alarm in self.due, f"alarm {alarm} expired, though it was not running")
        earliest, latest = self.due.pop(alarm)
        expect(now >= earliest, f"alarm {alarm} expired {earliest - now} us early")
        late = now - max(latest, self.callback_ended)
        expect(late <= LATENCY, f"alarm {alarm} expired {late} us late")
        self.actions.pop(alarm, lambda: None)()
        self.callback_ended = self.board.now

    def start(self, alarm: int, delay: int) -> None:
        began = self.board.now
        self.due.setdefault(alarm, (began + delay, began + delay + 120))
        self.board.call("alarm_start", alarm, delay)
        if delay > LATENCY:
            self.due[alarm] = began + delay, self.board.now + delay

    def cancel(self, alarm: int) -> None:
        self.board.call("alarm_cancel", alarm)
        self.due.pop(alarm, None)

    def expect_all_expired(self, within: int = 20 * MS) -> None:
        self.board.sleep(within)
        expect(not self.due, f"alarm {min(self.due, default=0)} never expired")


def begin(board: Board, count: int = 5 * SECOND) -> Alarms:
    board.clock.uptime_offset = count
    alarms = board.model(Alarms)
    board.call("alarm_init")
    return alarms


@check("F8")
def alarms_expire_on_time(board: Board) -> None:
    alarms = begin(board)
    for alarm, delay in [(0, 9000), (1, 2000), (2, 5000), (3, 1000), (1, 7000), (2, 3000)]:
        alarms.start(alarm, delay)
    alarms.cancel(3)
    alarms.cancel(3)
    alarms.expect_all_expired(2 * HOUR)


@check("B2")
def long_delays_and_wrap(board: Board) -> None:
    alarms = begin(board, board.choose([0, LAP - 1500], "counter at"))
    for alarm, delay in enumerate([HOUR, 1000, 2**31, 2000]):
        alarms.start(alarm, delay)
    alarms.actions[1] = lambda: alarms.start(1, HOUR)
    alarms.expect_all_expired(HOUR + SECOND)


@stress("D7")
def short_delay_is_not_missed(board: Board) -> None:
    delay = board.choose([0, 60], "delay")
    alarms = begin(board)
    with board.anywhere(alarms.stall, "stall", most=60):
        alarms.start(0, delay)
    alarms.expect_all_expired()


@stress("A6")
def next_alarm_falls_due_in_the_handler(board: Board) -> None:
    alarms = begin(board)
    alarms.start(1, 1000)
    alarms.start(0, 1060)
    with board.anywhere(alarms.stall, "stall", most=60):
        board.sleep(2 * MS)
    alarms.expect_all_expired()


@stress("D10")
def callback_changes_alarms_that_are_due(board: Board) -> None:
    change = board.choose(["nothing", "cancel", "postpone"], "the callback's change:")
    alarms = begin(board)

    def change_the_others() -> None:
        board.busy_wait(2 * MS)
        alarms.actions.clear()
        for other in list(alarms.due) if change != "nothing" else []:
            if change == "cancel":
                alarms.cancel(other)
            else:
                alarms.start(other, 4 * MS)

    with board.masked():
        for alarm, delay in enumerate([1000, 1000, 2500, 1000]):
            alarms.start(alarm, delay)
            alarms.actions[alarm] = change_the_others
        board.busy_wait(1000)
    alarms.expect_all_expired()


@stress("D2")
def alarm_expires_while_main_loop_changes_one(board: Board) -> None:
    changed = board.choose([0, 1], "alarm restarted:")
    alarms = begin(board)
    alarms.start(0, 1000)
    board.sleep(920)
    with board.anywhere(alarms.stall, "stall", most=40):
        alarms.start(changed, 5000)
    alarms.expect_all_expired()
