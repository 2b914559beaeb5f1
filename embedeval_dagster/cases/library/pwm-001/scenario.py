from contextlib import nullcontext

from embedeval_dagster.grading.sdk.stm32_hal.tim import Tim3, Waveform
from embedeval_dagster.scenario import (
    CPU_HZ,
    MS,
    Board,
    Errno,
    Failure,
    check,
    expect,
    expect_equal,
    stress,
)

Setting = tuple[int, int]
ROTA = [(20, 300), (5000, 700), (300, 0), (1500, 1000), (3, 450)]


def matches(wave: Waveform, setting: Setting) -> bool:
    frequency, duty = setting
    slack = 0 if duty in (0, 1000) else wave.period
    on_frequency = abs(CPU_HZ / wave.period - frequency) <= frequency / 1000
    return on_frequency and abs(1000 * wave.high - duty * wave.period) <= slack


class Pump(Tim3):
    """Judges each period as it begins, and adds up the true dose."""

    dose = duty = changes = 0

    def setup(self) -> None:
        self.allowed: list[Setting] = []
        super().setup()

    def period_began(self) -> None:
        if not self.allowed:
            return
        if self.disturbed_by:
            detail = f"a write to {self.disturbed_by} took effect in the middle of a period"
            raise Failure("period_disturbed", "A8", detail)
        wave = self.waveform
        duties = [setting[1] for setting in self.allowed if wave and matches(wave, setting)]
        shown = f"{CPU_HZ / wave.period:.6g} Hz at {wave.high / wave.period:.4%}" if wave else "off"
        wanted = " or ".join(f"{hertz} Hz at {duty / 10}%" for hertz, duty in self.allowed)
        expect(duties, f"a period is {shown}, not {wanted}")
        self.dose, self.duty = self.dose + self.duty, duties[0]

    def run_until(self, lead: int) -> None:
        """Until this long before the end of a period."""
        expect(self.waveform, "the output is off")
        if self.time_left <= lead:
            self.board.sleep(self.time_left + 1)
        self.board.sleep(max(0, self.time_left - lead))

    def change(self, new: Setting | None = None) -> int:
        """Make a setting, by default the next of the rota, and say how long the call took."""
        self.changes += 1
        began, new = self.board.now, new or ROTA[self.changes % len(ROTA)]
        self.allowed.append(new)
        expect_equal(self.board.call("pwm_set", *new, within=MS), 0, f"the result for {new}")
        self.read("SR")
        self.allowed = [new]
        return self.board.now - began

    def expect_dose(self) -> None:
        before = self.dose
        dose = self.board.call("pwm_dose", unsigned=True, within=MS)
        self.read("SR")
        expect(dose in (before, self.dose), f"pwm_dose() gave {dose}, not {self.dose}")

    def settle(self) -> None:
        for _ in range(2):
            self.run_until(-50)
        self.expect_dose()


def start(board: Board, *settings: Setting) -> Pump:
    pump = board.model(Pump)
    expect_equal(board.call("pwm_init"), 0, "the result of pwm_init()")
    expect(not pump.waveform or not pump.waveform.high, "the output is not low after pwm_init()")
    pump.allowed, pump.disturbed_by = [(1000, 0)], None
    pump.settle()
    for new in settings:
        pump.change(new)
        pump.settle()
    return pump


@check("A1")
def starts_low(board: Board) -> None:
    start(board)


@check("B6")
def reaches_every_frequency(board: Board) -> None:
    frequencies = (1, 2, 7, 61, 488, 976, 977, 1000, 3333, 4999, 5000)
    start(board, *((hertz, duty) for hertz in frequencies for duty in (1, 333, 999)))


@check("E8")
def full_and_no_duty_are_steady(board: Board) -> None:
    start(board, *((hertz, duty) for hertz in (1, 3, 977, 1000, 5000) for duty in (1000, 0)))


@check("E8")
def refuses_bad_values(board: Board) -> None:
    pump = start(board, (200, 400))
    for bad in [(0, 500), (5001, 500), (100, 1001), (100, 65536 + 5)]:
        expect_equal(board.call("pwm_set", *bad), -Errno.EINVAL, f"the result for {bad}")
        pump.settle()


def change_as_periods_end(board: Board, running: Setting, twice: bool, masked: bool) -> None:
    pump = start(board, (50, 100))
    longest = pump.change((1500, 1000))
    for lead in [*range(min(longest, 100) + 3)] * 2:
        pump.settle()
        pump.change(running)
        pump.run_until(-50)
        if twice:
            pump.change((20, 300))
        pump.run_until(lead)
        with board.masked() if masked else nullcontext():
            pump.change((1500, 1000))
            pump.expect_dose()
    pump.settle()


@stress("D4")
def period_ends_during_a_change(board: Board) -> None:
    change_as_periods_end(board, (300, 450), twice=False, masked=False)


@stress("D7")
def second_change_as_the_period_ends(board: Board) -> None:
    change_as_periods_end(board, (5000, 700), twice=True, masked=False)


@stress("A6")
def period_ends_inside_a_critical_section(board: Board) -> None:
    change_as_periods_end(board, (2000, 0), twice=False, masked=True)
    pump = board.model(Pump)
    for _ in ROTA:
        pump.change()
        pump.run_until(10)
        with board.masked():
            board.busy_wait(15)
            pump.expect_dose()
            pump.change()
        pump.settle()


@stress("D2")
def change_is_held_up_past_the_end_of_the_period(board: Board) -> None:
    pump = start(board, (20, 300))
    pump.run_until(pump.change((700, 850)) + 28)

    def hold_up() -> None:
        board.interrupt(lambda: board.busy_wait(39), urgency=1)

    with board.anywhere(hold_up, "held up", most=20):
        pump.change((5000, 600))
    pump.settle()
