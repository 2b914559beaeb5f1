import random
import struct

from embedeval_dagster.grading.sdk.zephyr.dma import Dma, Port
from embedeval_dagster.scenario import (
    MS,
    Board,
    Errno,
    Failure,
    Model,
    check,
    expect,
    expect_equal,
    stress,
)

SAMPLES, BLOCK_TIME = 100, 6251


class Microphone(Model):
    """Its items count up, so the left ones are even. Transfers of a block's size are numbered."""

    eager = True
    blocks = items = 0
    capturing = False
    ended_at: int | None = None

    def setup(self) -> None:
        self.board.cache.enabled = True
        self.dma = self.board.model(Dma)
        self.port = Port(slot=3, width=2, pace=62.5, give=self.give, on_start=self.resume)
        self.port.on_stop = self.next_items
        self.numbers: dict[bytes, int] = {}
        self.dma.ports[0x40015000] = self.port
        # The address of each block that the consumer holds, and what it wrote there.
        self.held: dict[int, bytes] = {}

    def give(self, size: int) -> bytes:
        data, self.ended_at = self.next_items(size), self.board.now
        if size >= 2 * SAMPLES and not self.port.faults:
            self.blocks += 1
            self.numbers |= dict.fromkeys([data[: 2 * SAMPLES], data[-2 * SAMPLES :]], self.blocks)
        return data

    def next_items(self, size: int) -> bytes:
        first, self.items = self.items, self.items + size // 2
        return struct.pack(f"<{size // 2}H", *range(1000 + first, 1000 + self.items))

    def fail_next(self, *items: int) -> None:
        """The next transfers end in errors, after as many of these items as they can."""
        script = iter(items)
        self.port.faults = len(items)
        self.port.moved_before_fault = lambda size: min(2 * next(script), size - 2)

    def resume(self) -> None:
        if self.capturing and self.ended_at and (gap := self.board.now - self.ended_at) > 200:
            raise Failure("samples_lost", "E6", f"DMA paused for {gap} us between two blocks")

    def start(self) -> "Microphone":
        expect_equal(self.board.call("mic_start"), 0, "the result of mic_start")
        self.capturing, self.ended_at = True, None
        return self

    def stop(self) -> None:
        self.capturing = False
        self.board.call("mic_stop")
        expect(not self.dma.busy, "DMA is still running after mic_stop")

    def get(self, timeout_ms: int = 20) -> int | None:
        """Fetch a block, filter it in place, and give its number."""
        if not (block := self.board.call("mic_get", timeout_ms, unsigned=True)):
            return None
        expect(block not in self.held, "a block that the consumer holds was handed out again")
        data = self.board.memory.read(block, 2 * SAMPLES)
        number = self.numbers.pop(data, 0)
        expect(number, "a block holds stale or damaged data")
        if data[0] % 2:
            raise Failure("channels_swapped", "E5", "a block began with a right-hand sample")
        self.held[block] = data[::-1]
        self.board.memory.write(block, self.held[block])
        return number

    def put(self, index: int = 0) -> None:
        block = list(self.held)[index]
        expect(not self.dma.uses(block, 2 * SAMPLES), "DMA is filling a block that is lent out")
        intact = self.board.memory.read(block, 2 * SAMPLES) == self.held.pop(block)
        expect(intact, "a block changed while the consumer held it")
        self.board.call("mic_put", block)

    def consume(self, count: int) -> list[int | None]:
        numbers = []
        for _ in range(count):
            numbers.append(self.get())
            expect(numbers[-1], "no block came within 20 ms")
            self.put(-1)
        return numbers

    def let_pass(self, count: int) -> None:
        """Wait until this many more blocks have ended, and the next is well under way."""
        last = self.blocks + count
        ended = self.board.wait(
            lambda: self.blocks >= last, (count + 2 + self.port.faults) * BLOCK_TIME
        )
        expect(ended, "capture has stopped by itself")
        self.board.sleep(MS)

    def expect_whole_pool(self) -> None:
        """With nothing lent out, three blocks can wait while the fourth is filled."""
        self.let_pass(5)
        newest = self.blocks
        expect_equal(self.consume(3), [newest - 2, newest - 1, newest], "the blocks after a stall")


@check("A3")
def streams_blocks(board: Board) -> None:
    mic = board.model(Microphone).start()
    expect_equal(mic.get(0), None, "the block before any is full")
    expect_equal(board.call("mic_start"), -Errno.EALREADY, "the result of a second mic_start")
    expect_equal(mic.consume(9), list(range(1, 10)), "the sequence of blocks")


@stress("A5")
def overwrites_only_unfetched_blocks(board: Board) -> None:
    mic = board.model(Microphone).start()
    expect_equal([mic.get(), mic.get()], [1, 2], "the first blocks")
    mic.let_pass(5)
    mic.put(1)
    expect_equal(mic.get(0), mic.blocks, "the block that waited after a stall")
    mic.put(1)
    mic.put()
    mic.expect_whole_pool()


@stress("C6")
def restarts_with_blocks_lent_out(board: Board) -> None:
    mic = board.model(Microphone)
    for _ in range(3):
        first = mic.blocks + 1
        expect(mic.start().get() in (first, first + 1), "no fresh block came after a start")
        mic.let_pass(3)
        if len(mic.held) == 2:
            mic.put()
        mic.stop()
        mic.stop()
        expect_equal(mic.get(0), None, "the block after mic_stop")
    mic.put()
    mic.start().expect_whole_pool()


@stress("E6")
def goes_on_while_threads_are_held_up(board: Board) -> None:
    mic = board.model(Microphone).start()
    board.join(board.spawn(lambda: board.busy_wait(2 * BLOCK_TIME + MS), priority=100))
    expect_equal(mic.consume(3), [1, 2, 3], "the sequence of blocks")


@stress("E7")
def drops_block_after_error(board: Board) -> None:
    mic = board.model(Microphone).start()
    mic.fail_next(*[50] * 5)
    mic.let_pass(1)
    mic.consume(2)
    mic.expect_whole_pool()


@stress("E2")
def failed_start_loses_no_block(board: Board) -> None:
    mic = board.model(Microphone)
    with board.each_failure() as failures:
        result = board.call("mic_start")
    expect_equal(result, -Errno.EIO if failures.struck else 0, "the result of mic_start")
    (mic.start() if result else mic).expect_whole_pool()


@stress("A5")
def block_ends_during_fetch(board: Board) -> None:
    mic = board.model(Microphone).start()
    mic.get()
    mic.let_pass(4)
    with board.anywhere(mic.dma.finish_now, "end of block", most=14):
        expect(mic.get(), "no block was returned, though some were full")
        mic.put()
    mic.let_pass(2)
    mic.put()
    mic.expect_whole_pool()


@stress("D10")
def block_ends_during_stop(board: Board) -> None:
    mic = board.model(Microphone).start()
    mic.let_pass(1)
    with board.anywhere(mic.dma.finish_now, "end of block", most=10):
        mic.stop()
    expect_equal(mic.get(10), None, "the block after mic_stop")
    mic.start().expect_whole_pool()


@stress("E5")
def keeps_left_and_right_after_errors(board: Board) -> None:
    mic = board.model(Microphone).start()
    for items in ([51], [1, 0], [99, 33, 0, 7], [2, 3]):
        mic.fail_next(*items)
        mic.let_pass(1)
        mic.consume(2)
    mic.expect_whole_pool()


@stress("E5")
def keeps_left_and_right_across_stops(board: Board) -> None:
    mic, dice = board.model(Microphone), random.Random(board.choose(range(2), "series"))
    for _ in range(8):
        mic.fail_next(*dice.choice([[], [], [33], [0, 1]]))
        mic.start()
        board.sleep(dice.choice([0, 30, 100, 160, BLOCK_TIME + 30, BLOCK_TIME + 100]))
        if dice.random() < 0.5:
            mic.let_pass(1)
            mic.consume(1)
        mic.stop()
    mic.fail_next()
    for running_time in (100, 30, 220):
        mic.start()
        board.sleep(running_time)
        mic.stop()
        mic.start().consume(1)
        mic.stop()
    mic.start().expect_whole_pool()


@stress("D10")
def error_during_stop(board: Board) -> None:
    mic = board.model(Microphone).start()
    mic.fail_next(33)
    with board.anywhere(mic.dma.finish_now, "DMA error", most=10):
        mic.stop()
    mic.fail_next()
    mic.start().consume(1)
