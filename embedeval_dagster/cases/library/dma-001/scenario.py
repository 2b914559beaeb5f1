from embedeval_dagster.scenario import (
    MS,
    Board,
    Errno,
    Peripheral,
    Timer,
    check,
    expect,
    expect_equal,
    stress,
)

RUN, DONE, ERROR = 1, 1, 2


class SpiDma(Peripheral):
    """Its partner answers each byte with the complement."""

    base = 0x40003000
    registers = {"CTRL": 0, "STATUS": 4, "TXADDR": 8, "RXADDR": 12, "COUNT": 16}
    duration, ending = 400, DONE
    transfer: Timer | None = None

    def write(self, name: str, value: int) -> None:
        self.reg[name] = self.reg[name] & ~value if name == "STATUS" else value
        if name == "CTRL":
            if self.transfer:
                self.transfer.cancel()
            if value & RUN:
                self.transfer = self.board.clock.after(self.duration, self.finish)

    def finish(self) -> None:
        sent = self.board.cache.dma_read(self.reg["TXADDR"], self.reg["COUNT"])
        self.board.cache.dma_write(self.reg["RXADDR"], complement(sent))
        self.reg["CTRL"] = 0
        self.reg["STATUS"] |= self.ending


def complement(data: bytes) -> bytes:
    return bytes(byte ^ 0xFF for byte in data)


def exchange(board: Board, data: bytes, wanted: int = 0) -> None:
    board.cache.enabled = True
    received = board.buffer(len(data), align=1)
    result = board.call("spi_exchange", data, received, len(data), within=50 * MS)
    expect_equal(result, wanted, f"the result for {len(data)} bytes")
    if wanted == 0:
        expect_equal(received.read().hex(), complement(data).hex(), "the data received")


@check("A3")
def exchanges_bytes(board: Board) -> None:
    exchange(board, bytes(range(1, 41)))


@check("A2")
def exchanges_again(board: Board) -> None:
    for length in (200, 1, 33):
        exchange(board, bytes((length + i) % 256 for i in range(length)))


@check("E8")
def refuses_bad_lengths(board: Board) -> None:
    exchange(board, b"", -Errno.EINVAL)
    exchange(board, bytes(201), -Errno.EINVAL)


@stress("E1")
def reports_bus_fault(board: Board) -> None:
    board.model(SpiDma).ending = ERROR
    exchange(board, b"first", -Errno.EIO)
    board.model(SpiDma).ending = DONE
    exchange(board, b"second")


@stress("B1")
def times_out(board: Board) -> None:
    board.model(SpiDma).duration = 100 * MS
    exchange(board, b"stuck", -Errno.ETIMEDOUT)
    expect(4.9 * MS <= board.now <= 7 * MS, f"it gave up after {board.now} us, not 5 ms")


@stress("A5")
def gives_up_on_dead_hardware(board: Board) -> None:
    spi = board.model(SpiDma)
    spi.duration = 100 * MS
    exchange(board, b"stuck", -Errno.ETIMEDOUT)
    expect(not spi.reg["CTRL"] & RUN, "the DMA is still running after the timeout")
    spi.duration = 400
    exchange(board, b"recovered")


@stress("B2")
def survives_counter_wrap(board: Board) -> None:
    board.clock.uptime_offset = 2**32 - 200
    exchange(board, b"across the wrap")
