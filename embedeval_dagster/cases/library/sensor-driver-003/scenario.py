import random
import struct
from collections.abc import Callable

from embedeval_dagster.grading.sdk.zephyr.i2c import I2c, I2cChip
from embedeval_dagster.scenario import Board, Errno, Failure, check, expect, expect_equal, stress

STATUS, CTRL, COUNT, DATA = 0x3A, 0x6A, 0x72, 0x74
DEPTH, CONFIGURATION, EMPTY_FIFO = 128, 0x61, 0x04


class Accelerometer(I2cChip):
    eager = True
    overflowed = False
    # `excused` is the newest sample that had been measured when an error was last returned.
    measured = delivered = excused = 0

    def setup(self) -> None:
        self.attach(0x68)
        self.bus = self.board.model(I2c)
        self.bus.longest_message, self.bus.fails_late = 32, True
        self.fifo = b""
        # Runs before each transfer, and says whether that one is to fail.
        self.before_transfer: Callable[[], object] = lambda: None

    def measure(self, count: int) -> None:
        for _ in range(count):
            self.measured += 1
            self.fifo += struct.pack("<3h", *sample(self.measured))
        self.overflowed |= len(self.fifo) > DEPTH
        self.fifo = self.fifo[-DEPTH:]

    def acknowledges(self) -> bool:
        return not self.before_transfer()

    def read(self, register: int, count: int) -> bytes:
        data = {CTRL: bytes([CONFIGURATION]), COUNT: len(self.fifo).to_bytes(2, "big")}
        data |= {COUNT + 1: data[COUNT][1:], STATUS: bytes([self.overflowed << 4 | 1])}
        if register == STATUS:
            self.overflowed = False
        elif register == DATA:
            data[DATA], self.fifo = self.fifo[:count], self.fifo[count:]
        return data.get(register, b"")[:count]

    def write(self, register: int, data: bytes) -> None:
        if register == CTRL and data[0] & ~EMPTY_FIFO != CONFIGURATION:
            raise Failure("configuration_lost", "A2", f"CTRL was overwritten with {data[0]:#04x}")
        if register == CTRL and data[0] & EMPTY_FIFO:
            self.fifo = b""

    def drain(self, capacity: int = 24) -> int:
        """Call the answer, and check every sample that it returns."""
        samples = self.board.buffer(6 * capacity, align=2)
        result = self.board.call("accel_read", samples, capacity)
        if result < 0:
            self.excused = self.measured
        expect(result <= capacity, f"it returned {result} with room for {capacity}")
        for values in struct.iter_unpack("<3h", samples.read(6 * result)):
            number = values[0] - 1000
            is_new = values == sample(number) and self.delivered < number <= self.measured
            expect(is_new, f"it returned {values}, which is no new sample of the chip's")
            lost = number - max(self.delivered, self.excused) - 1
            expect(lost <= 0, f"{lost} samples were lost, and no error was returned after them")
            self.delivered = number
        return result

    def expect_recovery(self) -> None:
        for _ in range(6):
            self.measure(2)
            self.drain()
        expect_equal(self.delivered, self.measured, "the newest sample returned, six calls later")


def sample(number: int) -> tuple[int, int, int]:
    return 1000 + number, -2000 - 3 * number, 16_000 + 7 * number


@check("A9")
def returns_samples(board: Board) -> None:
    chip = board.model(Accelerometer)
    for count in (0, 1, 5, 6, 21):
        chip.measure(count)
        expect_equal(chip.drain(), count, "the number of samples")


@check("C1")
def leaves_what_does_not_fit(board: Board) -> None:
    chip = board.model(Accelerometer)
    chip.measure(12)
    expect_equal([chip.drain(room) for room in (7, 1, 7)], [7, 1, 4], "the numbers returned")


@stress("E6")
def reports_overflow(board: Board) -> None:
    chip = board.model(Accelerometer)
    chip.measure(22)
    expect_equal(chip.drain(), -Errno.EOVERFLOW, "the result after an overflow")
    chip.expect_recovery()


@stress("D7")
def overflow_during_a_call(board: Board) -> None:
    chip = board.model(Accelerometer)
    before, waiting = board.choose(range(6), "before transfer"), board.choose([8, 22])
    chip.measure(waiting)
    chip.before_transfer = lambda: chip.measure(22 if chip.bus.transfers == before + 1 else 0)
    chip.drain()
    chip.before_transfer = lambda: None
    chip.expect_recovery()


@stress("E7")
def realigns_after_bus_errors(board: Board) -> None:
    chip = board.model(Accelerometer)
    chip.measure(board.choose([6, 22], "samples waiting:"))
    refusals = iter(range(board.choose([0, 2], "further failures:"), 0, -1))
    with board.each_failure(most=12) as failures:
        chip.before_transfer = lambda: failures.struck and next(refusals, 0)
        chip.drain()
    chip.expect_recovery()


@stress("E6")
def reports_every_gap(board: Board) -> None:
    chip, dice = board.model(Accelerometer), random.Random(board.choose(range(3), "series"))

    def trouble() -> bool:
        chip.measure(dice.choices([0, 1, 22], [14, 4, 1])[0])
        return dice.random() < 0.15

    chip.before_transfer = trouble
    for _ in range(30):
        chip.measure(dice.randrange(3))
        chip.drain(dice.choice([2, 24]))
    chip.before_transfer = lambda: None
    chip.expect_recovery()
