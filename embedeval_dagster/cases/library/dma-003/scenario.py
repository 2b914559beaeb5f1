import struct

from embedeval_dagster.scenario import (
    MS,
    Board,
    Errno,
    Peripheral,
    check,
    expect,
    expect_equal,
    stress,
)

OWN, START, RECEIVING = 1 << 31, 1 << 13, 0x0002


class Mac(Peripheral):
    """A frame stays on the wire until the scenario finishes it."""

    base, registers = 0x40028000, {"CR": 0, "LIST": 4, "POLL": 8}
    descriptor = following = buffer = 0
    sending: bytes | None = None

    def setup(self) -> None:
        self.reg["CR"] = RECEIVING
        self.queued: list[bytes] = []
        self.sent: list[bytes] = []

    def write(self, name: str, value: int) -> None:
        starts = name == "CR" and value & ~self.reg["CR"] & START
        self.reg[name] = value
        if starts:
            self.descriptor = self.reg["LIST"]
        if starts or name == "POLL":
            self.fetch()

    def fetch(self) -> None:
        if self.sending is not None or not self.reg["CR"] & START:
            return
        words = self.board.cache.dma_read(self.descriptor, 12)
        control, self.buffer, self.following = struct.unpack("<3I", words)
        if control & OWN:
            expect((self.descriptor | self.buffer) % 4 == 0, "the DMA got an unaligned address")
            self.sending = self.board.cache.dma_read(self.buffer, control & 0x7FF)

    def finish(self) -> None:
        if (frame := self.sending) is None:
            return
        unchanged = self.board.cache.dma_read(self.buffer, len(frame)) == frame
        expect(unchanged, "a frame's buffer changed while the DMA was reading it")
        self.sent.append(frame)
        self.board.cache.dma_write(self.descriptor, struct.pack("<I", len(frame)))
        self.descriptor, self.sending = self.following, None
        self.fetch()

    def offer(self, length: int) -> int:
        frame = bytes((7 * len(self.queued) + index + 1) % 251 for index in range(length))
        source = self.board.buffer(frame, align=1)
        result = self.board.call("eth_send", source, length, within=5 * MS)
        source.write(bytes(length))
        if result == 0:
            self.queued.append(frame)
        return result

    def send(self, *lengths: int) -> None:
        for length in lengths:
            expect_equal(self.offer(length), 0, "the result with room in the queue")

    def expect_all_sent(self) -> None:
        for _ in range(len(self.queued) - len(self.sent) + 1):
            self.finish()
        expect_equal(len(self.sent), len(self.queued), "the number of frames sent")
        for sent, queued in zip(self.sent, self.queued, strict=True):
            expect_equal(sent.hex(), queued.hex(), "a frame on the wire")


def start(board: Board) -> Mac:
    board.cache.enabled, board.cache.uncached = True, []
    board.call("eth_tx_init")
    return board.model(Mac)


@check("A3")
def sends_frames(board: Board) -> None:
    mac = start(board)
    for length in (60, 1514, 1, 61, 97, 64, 33, 60, 75, 60):
        mac.send(length)
        mac.expect_all_sent()


@check("A2")
def leaves_the_receiver_on(board: Board) -> None:
    mac = start(board)
    mac.send(60)
    expect_equal(mac.reg["CR"] & ~START, RECEIVING, "the rest of CR")


@check("E8")
def refuses_bad_lengths(board: Board) -> None:
    mac = start(board)
    for length in (0, 1515):
        expect_equal(mac.offer(length), -Errno.EINVAL, f"the result for {length} bytes")


@check("A5")
def fills_up_and_recovers(board: Board) -> None:
    mac = start(board)
    for _ in range(2):
        mac.send(60, 61, 62, 63)
        refusal = next(filter(None, (mac.offer(70) for _ in range(64))), 0)
        expect_equal(refusal, -Errno.EAGAIN, "the result with the wire blocked")
        mac.expect_all_sent()


@stress("A4")
def frame_ends_while_the_next_is_queued(board: Board) -> None:
    earlier = board.choose([1, 2], "frames queued:")
    mac = start(board)
    mac.send(*[12] * earlier)
    with board.anywhere(mac.finish, "a frame ended"):
        mac.send(16)
    mac.expect_all_sent()
    mac.send(4, 4, 4, 4)
    mac.expect_all_sent()


@stress("D4")
def descriptor_is_evicted_early(board: Board) -> None:
    mac = start(board)
    mac.send(12)

    def evict_and_finish() -> None:
        board.cache.clean(mac.following, 16)
        mac.finish()

    with board.anywhere(evict_and_finish, "the cache wrote the descriptor back and a frame ended"):
        mac.send(16)
    mac.expect_all_sent()
