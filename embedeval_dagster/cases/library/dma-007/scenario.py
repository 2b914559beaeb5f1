from functools import cache

from embedeval_dagster.grading.sdk.freertos.callers import Call, initialise
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Errno,
    Model,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

BLOCK, PERIOD = 40, 2500


@cache
def recording(block: int) -> bytes:
    return b"".join((100 * block + n + 1).to_bytes(2, "little") for n in range(BLOCK))


class Microphone(Model):
    def setup(self) -> None:
        self.buffer = self.flags = self.written = self.expected = self.began = 0
        self.period = PERIOD
        self.stalled = (0, 0)
        self.given: list[int] = []
        self.board.cache.enabled = True
        self.board.interrupts.connect("MIC_IRQHandler", lambda: self.flags)

    @api()
    def mic_dma_start(self, buffer: int) -> None:
        self.buffer, self.began = buffer, self.board.now
        self.board.clock.every(self.period, self.catch_up)

    @api()
    def mic_dma_take_flags(self) -> int:
        self.catch_up()
        flags, self.flags = self.flags, 0
        return flags

    @api()
    def mic_dma_position(self) -> int:
        self.catch_up()
        return self.written % (2 * BLOCK)

    @api()
    def uptime_us(self) -> int:
        return (self.board.now - 9 * MS) % 2**32

    def catch_up(self) -> None:
        due = (self.board.now - self.began) * BLOCK // self.period if self.buffer else 0
        while self.written < due:
            block, first = divmod(self.written, BLOCK)
            last = min(BLOCK, due - block * BLOCK)
            address = self.buffer + 2 * (self.written % (2 * BLOCK))
            self.board.cache.dma_write(address, recording(block)[2 * first : 2 * last])
            self.written += last - first
            self.flags |= (last == BLOCK) << block % 2

    def stall(self, duration: int) -> None:
        board = self.board
        self.stalled = board.now, board.now + duration
        board.clock.now += duration
        board.clock.uptime_offset -= duration
        self.catch_up()
        # Lines that the CPU had not yet fetched come from RAM as it is now.
        if board.in_interrupt or board.context.nesting:
            board.cache.invalidate(self.buffer, 4 * BLOCK)

    def end_of(self, block: int) -> int:
        return self.began + (block + 1) * self.period

    def record(self, blocks: int) -> None:
        """Sleep until shortly after this many more blocks have ended."""
        self.catch_up()
        self.board.sleep(self.end_of(self.written // BLOCK + blocks - 1) + 400 - self.board.now)

    def expect_all_that_could_be_saved(self) -> None:
        for blocks in (1, 2):
            self.record(blocks)
            self.read_all()
        began, ended = self.stalled
        for block in range(self.written // BLOCK):
            hit = began < self.end_of(block) + 400 and ended > self.end_of(block + 1) - MS
            expect(hit or block in self.given, f"block {block} was lost, with time to save it")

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
        self.given.append(block)
        return block

    def read_all(self) -> list[int]:
        return [block for _ in range(6) if (block := self.read()) is not None]


def start(board: Board, period: int = PERIOD) -> Microphone:
    microphone = board.model(Microphone)
    microphone.period = period
    initialise(board, "mic_start")
    board.sleep(400)
    expect(microphone.buffer, "the DMA was not started")
    return microphone


@check("A3")
def gives_blocks_in_order(board: Board) -> None:
    microphone = start(board)
    for block in range(5):
        expect_equal(microphone.read(timeout=5), block, "the number of the block given")


@check("B1")
def times_out(board: Board) -> None:
    start(board, period=SECOND)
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
def stall_holds_the_interrupt_up(board: Board) -> None:
    microphone = start(board)
    if board.choose((False, True), "after the first block:"):
        microphone.record(1)
        microphone.read_all()
    microphone.stall(board.choose((3000, 4595, 4700, 7200, 9700, 15_000), "a stall of us:"))
    microphone.expect_all_that_could_be_saved()


@stress("B6")
def oscillator_drifts(board: Board) -> None:
    microphone = start(board, period=2476)
    microphone.record(120)
    microphone.stall(14 * MS)
    microphone.record(4)
    last = microphone.written // BLOCK - 1
    expect_equal(microphone.read_all(), [*range(last - 3, last + 1)], "the list of blocks")


@stress("A5")
def stall_falls_inside_the_handler(board: Board) -> None:
    microphone = start(board)
    duration = board.choose((2700, 5000, 8100), "a stall of us:")
    with board.anywhere(lambda: microphone.stall(duration), "stall", most=20):
        microphone.record(1)
    microphone.expect_all_that_could_be_saved()


@stress("D3")
def block_arrives_during_a_read(board: Board) -> None:
    microphone = start(board)
    backlog = board.choose((0, 4), "unread blocks:")
    if backlog:
        microphone.record(backlog)
    with board.anywhere(lambda: microphone.stall(PERIOD), "stall", by=MS, most=14):
        first = microphone.read(timeout=9)
    expect(first is not None, "mic_read() timed out although a block had come")
    board.sleep(300)
    given = [first, *microphone.read_all()]
    expect(given[-4:] == [*range(backlog + 1)][-4:], f"of {backlog + 1} blocks, it gave {given}")
