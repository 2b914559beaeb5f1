from collections import deque
from functools import partial

from embedeval_dagster.grading.sdk.zephyr.gpio import Gpio
from embedeval_dagster.grading.sdk.zephyr.spi import Spi, SpiChip
from embedeval_dagster.grading.sdk.zephyr.threads import spawn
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


class Coprocessor(Model):
    eager = True

    def setup(self) -> None:
        gpio, self.spi = self.board.model(Gpio), self.board.model(Spi)
        self.select, other = gpio.pin("gpio0", 10), gpio.pin("gpio0", 11)
        self.select.output = self.select.latch = self.select.inverted = True
        self.select.watcher = self.select_changed
        other.drive(True)
        self.flash = SpiChip(other, bytes)
        self.spi.chips += [SpiChip(self.select, self.exchange, 3, 4_000_000), self.flash]
        self.frames: deque[bytes] = deque()
        self.outgoing: bytes | None = None
        self.released_at = -SECOND

    def select_changed(self, high: bool) -> None:
        if high:
            self.outgoing, self.released_at = None, self.board.now
        elif (gap := self.board.now - self.released_at) < 50:
            raise Failure("select_gap", "B5", f"chip select was high for only {gap} us")

    def exchange(self, sent: bytes) -> bytes:
        if self.outgoing is None and sent:
            if sent[0] != 0x0B:
                raise Failure("protocol", "F3", f"chip select fell, and {sent[0]:#x} came first")
            frame = self.frames.popleft() if self.frames else b""
            self.outgoing = b"\xee" + len(frame).to_bytes(2, "big") + frame
        outgoing = self.outgoing or b""
        if len(sent) > len(outgoing):
            raise Failure("protocol", "F3", "the bus was clocked past the end of the frame")
        self.outgoing = outgoing[len(sent) :]
        return outgoing[: len(sent)]

    def read(self, capacity: int = 300) -> int | bytes:
        frame = self.board.buffer(capacity, align=1)
        result = self.board.call("coproc_read", frame, capacity)
        return result if result < 0 else frame.read(result)

    def expect_bus_free(self) -> None:
        expect(self.select.level, "chip select was left low")
        expect(not self.spi.locked, "the bus was left locked")


@check("A9")
def reads_frames(board: Board) -> None:
    chip, frames = board.model(Coprocessor), [b"abc", bytes(range(150)) * 2, b"x"]
    chip.frames += frames
    for frame in (*frames, b"", b""):
        expect_equal(chip.read(), frame, "the frame")
        chip.expect_bus_free()


@check("C1")
def discards_long_frame(board: Board) -> None:
    chip = board.model(Coprocessor)
    chip.frames += [b"123456789", b"12345678"]
    expect_equal(chip.read(8), -Errno.EMSGSIZE, "the result for 9 bytes and room for 8")
    chip.expect_bus_free()
    expect_equal(chip.read(8), b"12345678", "the next frame")


@stress("E2")
def frees_bus_after_error(board: Board) -> None:
    chip = board.model(Coprocessor)
    chip.frames.append(b"first")
    with board.each_failure() as failures:
        result = chip.read()
    expect_equal(result, -Errno.EIO if failures.struck else b"first", "the result")
    chip.expect_bus_free()
    chip.frames = deque([b"second"])
    expect_equal(chip.read(), b"second", "the next frame")


@stress("F3")
def shares_bus_with_flash(board: Board) -> None:
    chip = board.model(Coprocessor)
    chip.frames.append(b"shared")
    flash = partial(chip.spi.use_bus, chip.flash, 100)
    with board.anywhere(lambda: spawn(board, flash, 2), "flash access", most=16):
        expect_equal(board.join(spawn(board, chip.read, 10)), [b"shared"], "the frame")
    board.sleep(MS)
    chip.expect_bus_free()


@stress("D2")
def serves_two_threads(board: Board) -> None:
    chip = board.model(Coprocessor)
    chip.frames += [b"one", b"three"]
    expect_equal(
        {*board.race(chip.read, chip.read, priority=-10, most=12)}, {b"one", b"three"}, "the frames"
    )
    chip.expect_bus_free()


@stress("D9")
def flash_is_not_held_up_by_a_preempted_reader(board: Board) -> None:
    chip, others = board.model(Coprocessor), []
    chip.frames.append(bytes(300))

    def use_flash() -> None:
        for _ in range(2):
            began = board.now
            chip.spi.use_bus(chip.flash, 100)
            waited = board.now - began - 100
            expect(waited <= 2200, f"the flash driver waited {waited} us for the bus")
            board.sleep(300)

    def compete() -> None:
        others.append(spawn(board, use_flash, 2))
        others.append(spawn(board, lambda: board.busy_wait(10 * MS), 5))

    reader = spawn(board, chip.read, 10)
    with board.anywhere(compete, "other threads woke", most=14):
        expect_equal(board.join(reader), [bytes(300)], "the frame")
    board.join(*others)


@stress("D9")
def caller_keeps_its_priority(board: Board) -> None:
    chip = board.model(Coprocessor)
    chip.frames.append(b"frame")
    with board.each_failure():
        board.join(reader := spawn(board, chip.read, 10))
    expect_equal(-reader.base_priority, 10, "the caller's priority after the call")
