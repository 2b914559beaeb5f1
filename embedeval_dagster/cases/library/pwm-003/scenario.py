from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.grading.sdk.zephyr.pwm import Pwm
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Errno,
    Failure,
    Model,
    check,
    expect,
    expect_equal,
    stress,
)

HEAT, COOL, PERIOD = 0, 1, 10 * MS


class Bridge(Model):
    eager = True

    def setup(self) -> None:
        self.pwm = self.board.model(Pwm)
        self.pwm.watcher = self.outputs_changed
        self.duty = [0.0, 0.0]
        self.last_pulse_ended = [-SECOND * 1.0] * 2

    def outputs_changed(self) -> None:
        now = self.board.now
        for channel, waveform in self.pwm.outputs.items():
            if self.duty[channel]:
                self.last_pulse_ended[channel] = now - PERIOD * (1 - self.duty[channel])
            self.duty[channel] = abs(waveform.high_share - (channel == COOL))
            if self.duty[channel] and waveform.period_us != PERIOD:
                raise Failure("wrong_period", "B6", f"the period is {waveform.period_us} us")
        if all(self.duty):
            raise Failure("shoot_through", "A8", "both bridge inputs were active at once")
        for channel, other in ((HEAT, COOL), (COOL, HEAT)):
            if self.duty[channel] and (gap := now - self.last_pulse_ended[other]) < 2 * MS:
                raise Failure("dead_time", "B5", f"the bridge reversed after only {gap:.0f} us")

    def drive(self) -> int:
        self.board.sleep(2 * PERIOD)
        return round(1000 * (self.duty[HEAT] - self.duty[COOL]))


def start(board: Board, *drives: int) -> Bridge:
    expect_equal(board.call("tec_init"), 0, "the result of tec_init")
    expect_equal(board.model(Bridge).drive(), 0, "the drive after tec_init")
    for drive in drives:
        set_drive(board, drive)
        expect_equal(board.model(Bridge).drive(), drive, "the drive, in thousandths")
    return board.model(Bridge)


def set_drive(board: Board, drive: int) -> None:
    expect_equal(board.call("tec_set", drive, within=33 * MS), 0, f"the result for {drive}")


@check("B6")
def sets_duty(board: Board) -> None:
    start(board, 1, 250, 700, 1000, 0, -1, -430, -1000, 0)


@check("E8")
def refuses_bad_input(board: Board) -> None:
    bridge = start(board, 300)
    for drive in (1001, -1001, -(2**31)):
        expect_equal(board.call("tec_set", drive), -Errno.EINVAL, f"the result for {drive}")
    expect_equal(bridge.drive(), 300, "the drive after refused calls")


@check("A1")
def notices_missing_timer(board: Board) -> None:
    board.model(Devices).broken.add("pwm0")
    expect_equal(board.call("tec_init"), -Errno.ENODEV, "the result of tec_init")


@stress("B5")
def reverses_safely(board: Board) -> None:
    drives = board.choose([[-1000], [0, -1000], [10, -900], [-1000, 1000, 0, 0, -5]], "drives")
    bridge = start(board, 1000)
    board.sleep(board.choose([100, 5 * MS, 9 * MS]))
    for drive in drives:
        set_drive(board, drive)
    expect_equal(bridge.drive(), drives[-1], "the drive")


@stress("E7")
def stays_safe_after_an_error(board: Board) -> None:
    first, then = board.choose([0, -1000]), board.choose([-800, 1000])
    bridge = start(board, 1000)
    with board.each_failure():
        result = board.call("tec_set", first)
    if result == 0 and board.choose([False, True]):
        expect_equal(bridge.drive(), first, "the drive after a call that returned 0")
    set_drive(board, then)
    expect_equal(bridge.drive(), then, "the drive")


@stress("D2")
def serves_two_threads(board: Board) -> None:
    bridge = start(board, 1000)
    board.race(lambda: board.call("tec_set", -1000), lambda: board.call("tec_set", 900), most=10)
    expect((drive := bridge.drive()) in (-1000, 900), f"the drive ended at {drive}")
