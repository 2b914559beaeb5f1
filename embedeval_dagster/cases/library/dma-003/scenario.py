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

OWN, MORE, START, RECEIVING = 1 << 31, 1 << 30, 1 << 13, 0x0002


class Mac(Peripheral):
    """A buffer stays on the wire until the scenario finishes it."""

    base, registers = 0x40028000, {"CR": 0, "LIST": 4, "COUNT": 8, "POLL": 12}
    ring = range(0)
    index = control = buffer = 0
    sending = partial = b""

    def setup(self) -> None:
        self.reg["CR"] = RECEIVING
        self.queued: list[bytes] = []
        self.sent: list[bytes] = []

    def write(self, name: str, value: int) -> None:
        starts = name == "CR" and value & ~self.reg["CR"] & START
        self.reg[name] = value | self.reg[name] & START if name == "CR" else value
        if starts:
            first, count = self.reg["LIST"], self.reg["COUNT"]
            expect(2 <= count <= 64, f"the DMA was started with a COUNT of {count}")
            self.ring = range(first, first + 16 * count, 16)
        if self.ring and not self.sending and (starts or name == "POLL"):
            self.fetch()

    def descriptor(self, address: int) -> tuple[int, ...]:
        return struct.unpack("<2I", self.board.cache.dma_read(address, 8))

    def fetch(self) -> None:
        self.control, self.buffer = self.descriptor(self.ring[self.index])
        if not self.control & OWN:
            expect(not self.partial, "the DMA paused inside a frame")
            return
        expect((self.ring[0] | self.buffer) % 4 == 0, "the DMA got an unaligned address")
        expect(self.control & 0x7FF, "the DMA got a buffer of length 0")
        self.sending = self.board.cache.dma_read(self.buffer, self.control & 0x7FF)

    def finish(self) -> None:
        if not self.sending:
            return
        unchanged = self.board.cache.dma_read(self.buffer, len(self.sending)) == self.sending
        expect(unchanged, "a buffer changed while the DMA was reading it")
        self.partial, self.sending = self.partial + self.sending, b""
        if not self.control & MORE:
            self.sent.append(self.partial)
            self.partial = b""
        self.board.cache.dma_write(self.ring[self.index], struct.pack("<I", self.control & ~OWN))
        self.index = (self.index + 1) % len(self.ring)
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
        for _ in range(len(self.ring) + 1):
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
    for length in (60, 1514, 14, 61, 97, 64, 33, 60, 75, 60):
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
    for length in (0, 13, 1515):
        expect_equal(mac.offer(length), -Errno.EINVAL, f"the result for {length} bytes")


@check("A5")
def fills_up_and_recovers(board: Board) -> None:
    mac = start(board)
    for _ in range(2):
        mac.send(60, 61, 62, 63)
        refusal = next(filter(None, (mac.offer(70) for _ in range(64))), 0)
        expect_equal(refusal, -Errno.EAGAIN, "the result with the wire blocked")
        for _ in range(3):
            mac.finish()
            mac.offer(80)
        mac.expect_all_sent()


@stress("A4")
def buffer_ends_while_a_frame_is_queued(board: Board) -> None:
    earlier = board.choose([1, 2], "frames queued:")
    mac = start(board)
    mac.send(*[14] * earlier)
    with board.anywhere(mac.finish, "a buffer ended", most=60):
        mac.send(16)
    mac.expect_all_sent()
    # A descriptor that has been given back to the DMA does its harm on the next lap.
    if any(mac.descriptor(address)[0] & OWN for address in mac.ring):
        for _ in mac.ring:
            mac.send(14)
            mac.expect_all_sent()


@stress("D4")
def descriptors_are_evicted_early(board: Board) -> None:
    mac = start(board)
    mac.send(14)

    def evict_and_finish() -> None:
        board.cache.clean(mac.ring[0], 16 * len(mac.ring))
        for _ in mac.ring:
            mac.finish()

    with board.anywhere(evict_and_finish, "the cache wrote the ring back and the DMA caught up"):
        mac.send(16)
    mac.expect_all_sent()
