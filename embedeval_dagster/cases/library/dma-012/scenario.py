from embedeval_dagster.grading.sdk.libc.heap import Heap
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


class UsedHeap(Heap):
    """What a block's last owner wrote may still be in the cache, and not yet in RAM."""

    def allocate(self, size: int, align: int = 8, zeroed: bool = False) -> int:
        address = super().allocate(size, align, zeroed)
        if address and not zeroed:
            self.board.memory.write(address, bytes([self.allocations]) * size)
        return address

    def release(self, address: int) -> None:
        block = self.board.memory.block_at(address)
        if block and self.board.model(Dma).uses(block.span.start, len(block.span)):
            raise Failure("freed_under_dma", "A5", "a buffer was freed while DMA could write to it")
        super().release(address)


class Fpga(Model):
    eager = True
    position = 0

    def setup(self) -> None:
        self.board.cache.enabled = True
        self.dma = self.board.model(Dma)
        self.port = self.dma.ports[0x60000000] = Port(slot=9, width=4, pace=1, give=self.give)
        self.data = b""

    def give(self, size: int) -> bytes:
        self.position += size
        return self.data[self.position - size : self.position].ljust(size, b"\0")

    def fetch(self, length: int) -> int:
        """Gives the result, and has checked and freed the trace if that is 0."""
        board, out = self.board, self.board.buffer(4)
        self.data, self.position = bytes((length + i) % 251 for i in range(length)), 0
        result = board.call("trace_fetch", length, out, within=100 * MS)
        if result == 0:
            expect_equal(
                self.position, -(-length // 4) * 4, "the number of bytes read from the FIFO"
            )
            intact = board.memory.read(out.value(), length) == self.data
            expect(intact, f"the trace of {length} bytes holds stale data")
            board.model(Heap).release(out.value())
        expect(not self.dma.busy, "the DMA channel is still running")
        board.ledger.expect_empty()
        return result


@check("A3")
def fetches_traces(board: Board) -> None:
    for length in (64, 4000):
        expect_equal(board.model(Fpga).fetch(length), 0, f"the result for {length} bytes")


@check("A4")
def fetches_odd_lengths(board: Board) -> None:
    for length in (1, 33, 100, 3999):
        expect_equal(board.model(Fpga).fetch(length), 0, f"the result for {length} bytes")


@check("E8")
def refuses_bad_lengths(board: Board) -> None:
    for length in (0, 4001, 2**32 - 1):
        result = board.call("trace_fetch", length, board.buffer(4))
        expect_equal(result, -Errno.EINVAL, f"the result for {length} bytes")


@stress("E2")
def cleans_up_after_errors(board: Board) -> None:
    fpga = board.model(Fpga)
    with board.each_failure() as failures:
        result = fpga.fetch(200)
    if failures.struck:
        wanted = -Errno.EIO if failures.struck.startswith("dma") else -Errno.ENOMEM
        expect_equal(result, wanted, "the result")
    fpga.port.faults = 1
    expect_equal(fpga.fetch(100), -Errno.EIO, "the result after a bus error")
    expect_equal(fpga.fetch(300), 0, "the result of the next call")


@stress("B1")
def times_out_and_goes_on(board: Board) -> None:
    fpga = board.model(Fpga)
    fpga.port.stalled = True
    with board.anywhere(
        fpga.dma.finish_now, "completion", when=lambda: board.now > 19 * MS, most=15
    ):
        result = fpga.fetch(100)
    expect(result in (0, -Errno.ETIMEDOUT), f"the result was {result}")
    expect(19 * MS <= board.now <= 24 * MS, f"it gave up after {board.now} us, not 20 ms")
    fpga.port.stalled = False
    expect_equal(fpga.fetch(300), 0, "the result of the next call")
