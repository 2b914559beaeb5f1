from embedeval_dagster.grading.sdk.freertos.callers import Call, initialise
from embedeval_dagster.scenario import (
    MS,
    Board,
    Errno,
    Model,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

BLOCK, PERIOD, HEAD = 40, 2500, 8


def recording(block: int) -> bytes:
    return b"".join((100 * block + n + 1).to_bytes(2, "little") for n in range(BLOCK))


class Microphone(Model):
    """It is stepped by hand. A block's first samples land as soon as the one before is finished."""

    def setup(self) -> None:
        self.buffer = self.flags = self.recorded = self.expected = 0
        self.held_up = False
        self.board.cache.enabled = True
        self.board.interrupts.connect("MIC_IRQHandler", lambda: self.flags and not self.held_up)

    @api()
    def mic_dma_start(self, buffer: int) -> None:
        self.buffer = buffer
        self.store(HEAD)

    @api()
    def mic_dma_take_flags(self) -> int:
        flags, self.flags = self.flags, 0
        return flags

    @api()
    def mic_dma_position(self) -> int:
        return self.recorded % 2 * BLOCK + HEAD

    def store(self, samples: int) -> None:
        half = self.buffer + self.recorded % 2 * 2 * BLOCK
        self.board.cache.dma_write(half, recording(self.recorded)[: 2 * samples])

    def finish_block(self) -> None:
        self.store(BLOCK)
        self.flags |= 1 << self.recorded % 2
        self.recorded += 1
        self.store(HEAD)
        self.board.take_interrupts()

    def record(self, blocks: int) -> None:
        for _ in range(blocks):
            self.finish_block()
            self.board.sleep(PERIOD)

    def read(self, timeout: int = 0) -> int | None:
        """The number of the block given."""
        samples, lost = self.board.buffer(2 * BLOCK, align=2), self.board.buffer(4)
        result = self.board.call("mic_read", samples, lost, timeout, priority=2)
        if result == -Errno.ETIMEDOUT:
            return None
        expect_equal(result, 0, "the result of mic_read()")
        block = samples.value("H") // 100
        expect(samples.read() == recording(block), "a block was given that was never so recorded")
        expect_equal(lost.value(), block - self.expected, f"the count lost before block {block}")
        self.expected = block + 1
        return block

    def read_all(self) -> list[int]:
        return [block for _ in range(6) if (block := self.read()) is not None]


def start(board: Board) -> Microphone:
    microphone = board.model(Microphone)
    initialise(board, "mic_start")
    board.sleep(PERIOD)
    expect(microphone.buffer, "the DMA was not started")
    return microphone


@check("A3")
def gives_blocks_in_order(board: Board) -> None:
    microphone = start(board)
    for block in range(5):
        board.clock.after(PERIOD, microphone.finish_block)
        expect_equal(microphone.read(timeout=5), block, "the number of the block given")


@check("B1")
def times_out(board: Board) -> None:
    microphone = start(board)
    microphone.record(6)
    microphone.read_all()
    call = Call(board, 2, "mic_read", board.buffer(2 * BLOCK), board.buffer(4), 10)
    call.expect_timeout(-Errno.ETIMEDOUT, 10)


@stress("E6")
def slow_reader_loses_the_oldest(board: Board) -> None:
    microphone = start(board)
    microphone.record(4)
    expect_equal(microphone.read_all(), [0, 1, 2, 3], "the list of blocks")
    microphone.record(7)
    expect_equal(microphone.read(), 7, "the oldest block kept")
    microphone.record(2)
    expect_equal(microphone.read_all(), [9, 10, 11, 12], "the list of blocks")


@stress("A5")
def interrupt_comes_late(board: Board) -> None:
    microphone = start(board)
    before = board.choose((0, 1, 2), "blocks before the delay:")
    microphone.record(before)
    microphone.read_all()
    microphone.held_up = True
    microphone.record(1)
    microphone.held_up = False
    microphone.record(3)
    wanted = [before + 2, before + 3]
    expect_equal(microphone.read_all()[-2:], wanted, "the list of blocks after the delay")


@stress("A5")
def interrupt_comes_almost_a_block_late(board: Board) -> None:
    microphone = start(board)
    microphone.held_up = True
    microphone.record(1)
    microphone.held_up = False
    with board.anywhere(microphone.finish_block, "the next block ended", most=24):
        board.take_interrupts()
        board.sleep(100)
    board.sleep(PERIOD)
    microphone.record(2)
    expect_equal(microphone.read_all()[-2:], [2, 3], "the list of blocks after the delay")


@stress("D3")
def block_arrives_during_a_read(board: Board) -> None:
    microphone = start(board)
    backlog = board.choose((0, 4), "unread blocks:")
    microphone.record(backlog)
    with board.anywhere(microphone.finish_block, by=PERIOD, most=20):
        first = microphone.read(timeout=5)
    expect(first is not None, "mic_read() timed out although a block had come")
    board.sleep(MS)
    given = [first, *microphone.read_all()]
    expect(given[-4:] == [*range(backlog + 1)][-4:], f"of {backlog + 1} blocks, it gave {given}")
