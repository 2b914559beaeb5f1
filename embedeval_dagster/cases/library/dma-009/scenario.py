import random
import struct
import zlib

from embedeval_dagster.grading.sdk.zephyr.dma import Dma, Port
from embedeval_dagster.grading.sdk.zephyr.threads import spawn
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


class Engine(Model):
    eager = True
    crc, packets = 0xDEAD, 0

    def setup(self) -> None:
        self.board.cache.enabled = True
        self.dma = self.board.model(Dma)
        self.dma.most_blocks, self.dma.largest_block, self.dma.taken = 4, 256, {0}
        self.port = self.dma.ports[0x40023000] = Port(slot=7, width=1, pace=1, take=self.take)

    def take(self, data: bytes) -> None:
        self.crc = zlib.crc32(data, self.crc)

    @api()
    def crc_engine_load(self, state: int) -> None:
        self.crc = state ^ 0xFFFFFFFF

    @api()
    def crc_engine_result(self) -> int:
        return self.crc

    def run(self, *lengths: int) -> int:
        """Gives the result, and has checked the CRC if that is 0."""
        board = self.board
        self.packets += 1
        pieces = [random.Random(f"{self.packets} {i}").randbytes(n) for i, n in enumerate(lengths)]
        fields = [(board.buffer(piece, align=1) if piece else 0, len(piece)) for piece in pieces]
        table, crc = b"".join(struct.pack("<II", *field) for field in fields), board.buffer(4)
        result = board.call("crc_fragments", table, len(lengths), crc, within=200 * MS)
        if result == 0:
            expect_equal(crc.value(), zlib.crc32(b"".join(pieces)), f"the CRC of {lengths} bytes")
        return result

    def expect_clean_end(self) -> None:
        expect(not self.dma.busy, "the DMA channel is still running")
        self.board.ledger.expect_empty()
        self.port.stalled = False
        expect_equal(self.run(30, 40), 0, "the result of the next call")


@check("A3")
def sums_fragments(board: Board) -> None:
    expect_equal(board.model(Engine).run(14, 20, 100), 0, "the result")
    board.model(Engine).expect_clean_end()


@check("E8")
def sums_awkward_shapes(board: Board) -> None:
    for lengths in [(), (0, 0), (256, 257), (1024,), (1, 2, 3, 4, 0), (0, 5, 0, 1300, *[9] * 6)]:
        expect_equal(board.model(Engine).run(*lengths), 0, f"the result for {lengths} bytes")
    board.model(Engine).expect_clean_end()


@stress("E2")
def cleans_up_after_refusal(board: Board) -> None:
    with board.each_failure() as failures:
        result = board.model(Engine).run(1100)
    results = {None: 0, "dma_request_channel": -Errno.EBUSY}
    expect_equal(result, results.get(failures.struck, -Errno.EIO), "the result")
    board.model(Engine).expect_clean_end()


@stress("E2")
def reports_bus_error(board: Board) -> None:
    engine = board.model(Engine)
    engine.port.faults = 1
    expect_equal(engine.run(1100), -Errno.EIO, "the result after a bus error")
    engine.expect_clean_end()


@stress("B1")
def times_out(board: Board) -> None:
    engine = board.model(Engine)
    engine.port.stalled = True
    expect_equal(engine.run(50), -Errno.ETIMEDOUT, "the result")
    expect(9.9 * MS <= board.now <= 13 * MS, f"it gave up after {board.now} us, not 10 ms")
    engine.expect_clean_end()


@stress("C6")
def late_completion_does_not_end_next_call(board: Board) -> None:
    engine = board.model(Engine)
    engine.port.stalled = True
    with board.anywhere(
        engine.dma.finish_now, "completion", when=lambda: board.now > 9 * MS, most=20
    ):
        result = engine.run(50)
    expect(result in (0, -Errno.ETIMEDOUT), f"the result was {result}")
    engine.expect_clean_end()


@stress("D2")
def serves_two_threads(board: Board) -> None:
    engine = board.model(Engine)
    results = board.race(lambda: engine.run(60, 9), lambda: engine.run(70), most=5)
    expect_equal(results, [0, 0], "the results")


@stress("D9")
def packets_pass_a_long_image(board: Board) -> None:
    engine = board.model(Engine)
    engine.dma.taken = {0, 1, 2}
    image_at, packet_at = board.choose([(10, 3), (5, 5), (-2, -2)], "priorities:")

    def check_packets() -> None:
        for _ in range(2):
            board.sleep(700)
            began = board.now
            expect_equal(engine.run(14, 200), 0, "the result for a packet during an image")
            expect(board.now - began <= 5500, f"a packet took {board.now - began} us")

    image = spawn(board, lambda: engine.run(9000, 3), image_at)
    results = board.join(image, spawn(board, check_packets, packet_at))
    expect_equal(results[0], 0, "the result for the image")
    engine.expect_clean_end()


@stress("D9")
def packet_of_many_fragments_passes_an_image(board: Board) -> None:
    engine = board.model(Engine)
    image = spawn(board, lambda: engine.run(9000), 10)
    board.sleep(500)
    began = board.now
    expect_equal(board.join(spawn(board, lambda: engine.run(*[2] * 100), 3)), [0], "the result")
    expect(board.now - began <= 5500, f"100 fragments of 2 bytes took {board.now - began} us")
    expect_equal(board.join(image), [0], "the result for the image")


@stress("E7")
def failure_stays_with_its_call(board: Board) -> None:
    engine = board.model(Engine)
    image = spawn(board, lambda: engine.run(3000), 10)
    board.sleep(500)
    with board.each_failure("dma_start", most=4) as failures:
        results = board.join(image, spawn(board, lambda: engine.run(100), 3))
    expect_equal(sorted(results), [-Errno.EIO if failures.struck else 0, 0], "the results")
    engine.expect_clean_end()
