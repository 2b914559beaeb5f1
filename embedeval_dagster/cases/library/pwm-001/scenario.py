from embedeval_dagster.grading.sdk.stm32_hal.tim import Tim3, Waveform
from embedeval_dagster.scenario import CPU_HZ, MS, Board, Errno, check, expect, expect_equal, stress

Setting = tuple[int, int]


def matches(wave: Waveform, setting: Setting) -> bool:
    frequency, duty = setting
    slack = 0 if duty in (0, 1000) else wave.period
    on_frequency = abs(CPU_HZ / wave.period - frequency) <= frequency / 1000
    return on_frequency and abs(1000 * wave.high - duty * wave.period) <= slack


def next_period(board: Board, *allowed: Setting) -> None:
    timer = board.model(Tim3)
    timer.end_period()
    wave = timer.waveform
    shown = f"{CPU_HZ / wave.period:.6g} Hz at {wave.high / wave.period:.4%}" if wave else "off"
    right = wave and any(matches(wave, setting) for setting in allowed)
    wanted = " or ".join(f"{hertz} Hz at {duty / 10}%" for hertz, duty in dict.fromkeys(allowed))
    expect(right, f"a period is {shown}, not {wanted}")
    board.take_interrupts()


def change(board: Board, new: Setting, wanted: int = 0) -> None:
    expect_equal(board.call("pwm_set", *new, within=MS), wanted, f"the result for {new}")


def settle(board: Board, old: Setting, new: Setting) -> None:
    next_period(board, old, new)
    next_period(board, new)


def start(board: Board, *settings: Setting) -> None:
    expect_equal(board.call("pwm_init"), 0, "the result of pwm_init()")
    old = (1000, 0)
    settle(board, old, old)
    board.model(Tim3).disturbed_by = None
    for new in settings:
        change(board, new)
        settle(board, old, new)
        old = new


@check("A1")
def starts_low(board: Board) -> None:
    start(board)


@check("B6")
def reaches_every_frequency(board: Board) -> None:
    frequencies = (1, 2, 7, 61, 488, 976, 977, 1000, 15625, 33333, 49999, 50000)
    start(board, *((hertz, duty) for hertz in frequencies for duty in (1, 333, 999)))


@check("E8")
def full_and_no_duty_are_steady(board: Board) -> None:
    start(board, *((hertz, duty) for hertz in (1, 3, 977, 1000, 50000) for duty in (1000, 0)))


@check("E8")
def refuses_bad_values(board: Board) -> None:
    start(board, (200, 400))
    for bad in [(0, 500), (50001, 500), (100, 1001), (100, 65536 + 5)]:
        change(board, bad, -Errno.EINVAL)
        settle(board, (200, 400), (200, 400))


@stress("A8")
def finishes_the_current_period(board: Board) -> None:
    start(board, (20, 300), (20, 700), (20000, 100), (20000, 1000), (5, 0), (5, 500))
    register = board.model(Tim3).disturbed_by
    expect(not register, f"a write to {register} took effect in the middle of a period")


@stress("D4")
def period_ends_during_a_change(board: Board) -> None:
    old, new = (20, 300), (20000, 700)
    start(board, old)
    with board.anywhere(lambda: next_period(board, old, new), "a period ended", most=60):
        change(board, new)
    settle(board, old, new)
