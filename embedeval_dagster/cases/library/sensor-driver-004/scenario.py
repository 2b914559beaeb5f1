from functools import partial

from embedeval_dagster.grading.sdk.zephyr.gpio import Gpio
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Errno,
    Failure,
    Model,
    Timer,
    check,
    expect,
    expect_equal,
    stress,
)

A, B, CONVERSION, UNSETTLED = 0, 1, 12_500, 0x2BAD00


class Converter(Model):
    """It starts as the last boot left it: on channel B, with an old result waiting."""

    eager = True
    channel, result, to_settle = B, 0x123, 0
    pulses = rose_at = 0
    motor_interrupts = pulses_until_pulled = 0
    plugged, powered_down = True, False
    conversion: Timer | None = None

    def setup(self) -> None:
        gpio = self.board.model(Gpio)
        self.dout, self.loads = gpio.pin("gpio1", 3), [0, 0]
        self.dout.drive(False)
        gpio.pin("gpio1", 2).watcher = self.clock_changed

    def clock_changed(self, high: bool) -> None:
        now = self.board.now
        if self.plugged and not high and now - self.rose_at > 60:
            self.powered_down = self.pulses < 24
            self.plug(True)
        elif self.plugged and high:
            self.rose_at, self.pulses = now, self.pulses + 1
            if self.pulses <= 24:
                self.dout.drive(bool(self.result >> 24 - self.pulses & 1))
            elif self.pulses == 25:
                self.convert()
            self.pulses_until_pulled -= 1
            if self.pulses_until_pulled == 0:
                self.plug(False)
            if self.motor_interrupts and self.pulses in (2, 25):
                self.motor_interrupts -= 1
                self.board.interrupts.pend(lambda: self.motor_interrupt(now))

    def motor_interrupt(self, raised_at: int) -> None:
        if (delay := self.board.now - raised_at) > 35:
            raise Failure("interrupt_held_off", "D8", f"the motor interrupt waited for {delay} us")
        self.board.busy_wait(200)

    def plug(self, plugged: bool) -> None:
        self.plugged, self.channel, self.to_settle, self.pulses = plugged, A, 3, 25
        self.convert()

    def convert(self) -> None:
        self.dout.drive(True)
        if self.conversion:
            self.conversion.cancel()
        if self.plugged:
            self.conversion = self.board.clock.after(CONVERSION, partial(self.finish, self.loads))

    def finish(self, loads: list[int]) -> None:
        if self.pulses > 26 and self.powered_down:
            raise Failure("powered_down", "B5", "SCK stayed high for over 60 us within a result")
        if self.pulses > 26:
            raise Failure("protocol", "F8", f"{self.pulses} clock pulses came between two results")
        if (channel := self.pulses - 25) != self.channel:
            self.channel, self.to_settle = channel, 3
        self.result = UNSETTLED if self.to_settle else loads[channel]
        self.to_settle, self.pulses = max(0, self.to_settle - 1), 0
        self.dout.drive(False)

    def weigh(self, channel: int, load: int, within: int = SECOND) -> None:
        self.loads, value = [load if c == channel else 0x777 for c in (A, B)], self.board.buffer(4)
        expect_equal(self.board.call("scale_read", channel, value, within=within), 0, "the result")
        expect(value.value() != UNSETTLED, "it returned a result that had not settled")
        expect_equal(value.value("i"), load, f"the value of channel {'AB'[channel]}")


def start(board: Board) -> Converter:
    expect_equal(board.call("scale_init"), 0, "the result of scale_init")
    return board.model(Converter)


@check("B5")
def reads_both_channels(board: Board) -> None:
    converter = start(board)
    converter.weigh(A, 0x7FFFFF)
    converter.weigh(B, 0x0A5C31)


@check("C6")
def reads_fresh_signed_values(board: Board) -> None:
    converter = start(board)
    converter.weigh(B, -1234)
    for pause, load in ((MS, -0x800000), (SECOND, 56_789)):
        board.sleep(pause)
        converter.weigh(B, load, within=54 * MS)


@stress("D8")
def lives_with_motor_interrupt(board: Board) -> None:
    converter = start(board)
    converter.motor_interrupts = 6
    converter.weigh(B, 0x35A5A5)


@stress("E7")
def settles_again_after_unplugging(board: Board) -> None:
    converter = start(board)
    converter.weigh(A, 100)
    converter.plug(False)
    began, result = board.now, board.call("scale_read", A, board.buffer(4), within=SECOND)
    expect_equal(result, -Errno.ETIMEDOUT, "the result without the converter")
    expect(99 * MS <= board.now - began <= 130 * MS, f"it gave up after {board.now - began} us")
    converter.plug(True)
    converter.weigh(A, 200)


@stress("E4")
def cable_pulled_during_read_out(board: Board) -> None:
    pulses = board.choose([12, 25 + 3, 25 + 23], "pulled at pulse")
    converter, value = start(board), board.buffer(4)
    converter.weigh(A, 0x123400)
    converter.pulses_until_pulled = pulses
    if board.call("scale_read", A, value, within=SECOND) == 0:
        expect_equal(hex(value.value()), "0x123400", "the value that was stored as good")


@stress("E7")
def soc_reset_during_read_out(board: Board) -> None:
    converter = board.model(Converter)
    converter.result, converter.pulses = 0x7FFFFF, 10
    converter.dout.drive(True)
    start(board)
    board.call("scale_read", A, board.buffer(4), within=SECOND)
    converter.weigh(A, 300)
