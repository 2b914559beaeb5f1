from itertools import islice

from embedeval_dagster.grading.sdk.freertos.callers import Call, initialise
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

RXNE, OVERRUN = 1, 2


class Uart(Peripheral):
    base, registers = 0x40004400, {"CTRL": 0, "STATUS": 4, "DATA": 8}

    def setup(self) -> None:
        reg = self.reg
        self.board.interrupts.connect("UART_IRQHandler", lambda: reg["CTRL"] & 1 and reg["STATUS"])

    def read(self, name: str) -> int:
        if name == "DATA":
            self.reg["STATUS"] &= ~RXNE
        return self.reg[name]

    def write(self, name: str, value: int) -> None:
        self.reg[name] = self.reg[name] & ~(value & OVERRUN) if name == "STATUS" else value

    def arrive(self, byte: int, overrun: bool = False) -> None:
        if self.reg["STATUS"] & RXNE:
            self.reg["STATUS"] |= OVERRUN
        else:
            self.reg["DATA"] = byte
            self.reg["STATUS"] |= RXNE | (OVERRUN if overrun else 0)
        self.board.take_interrupts()

    def receive(self, data: bytes) -> None:
        for byte in data:
            self.arrive(byte)
            self.board.sleep(87)


def start(board: Board) -> Uart:
    initialise(board, "line_init")
    return board.model(Uart)


def read(board: Board, timeout: int = 2) -> bytes | None:
    line = board.buffer(33, align=1)
    length = board.call("line_read", line, timeout, priority=2)
    if length == -Errno.ETIMEDOUT:
        return None
    expect(0 <= length <= 32, f"line_read() returned {length}")
    expect(line.read()[length] == 0, "the line does not end with a NUL")
    return line.read(length)


def unread(board: Board) -> list[bytes]:
    return list(islice(iter(lambda: read(board), None), 40))


@check("F8")
def splits_lines(board: Board) -> None:
    start(board).receive(b"OK\r\n\r\na\rb\r\r\n")
    expect_equal(unread(board), [b"OK", b"", b"a\rb\r"], "the list of lines")


@check("E8")
def holds_three_longest_lines(board: Board) -> None:
    lines = [b"a" * 32, b"b" * 32, b"c" * 32]
    start(board).receive(b"%s\r\n%s\n%s\r\n" % tuple(lines))
    expect_equal(unread(board), lines, "the list of lines")


@stress("C1")
def discards_long_lines(board: Board) -> None:
    uart = start(board)
    for long_line in (b"x" * 33 + b"\n", b"y" * 32 + b"\rtail\r\n"):
        uart.receive(long_line + b"OK\n")
        expect_equal(unread(board), [b"OK"], "the list of lines")


@stress("B1")
def times_out_while_bytes_trickle(board: Board) -> None:
    uart = start(board)
    call = Call(board, 2, "line_read", board.buffer(33), 10)
    for byte in b"+CSQ: 7":
        uart.arrive(byte)
        board.sleep(3 * MS)
    call.expect_timeout(-Errno.ETIMEDOUT, 10)
    uart.receive(b"\r\n")
    expect_equal(read(board, 0), b"+CSQ: 7", "the line that was arriving at the timeout")


@stress("A6")
def discards_lines_with_lost_bytes(board: Board) -> None:
    uart = start(board)
    uart.receive(b"+CSQ")
    uart.arrive(ord(":"), overrun=True)
    uart.receive(b"7\nOK")
    uart.arrive(ord("\n"), overrun=True)
    uart.receive(b"OR\nRING\n")
    expect_equal(unread(board), [b"OK", b"RING"], "the list of lines")


@stress("E6")
def never_splices_lines_when_full(board: Board) -> None:
    uart, lines = start(board), [b"%02d" % n * 15 for n in range(10)]
    uart.receive(b"\n".join(lines)[:-6])
    given = unread(board)
    uart.receive(lines[-1][-6:] + b"\nOK\n")
    given += unread(board)
    expect(len(given) > 3 and given[-1] == b"OK", f"after a flood it gave {given}")
    expect_equal(given[:-1], [line for line in lines if line in given], "the list of lines")


@stress("D7")
def line_ends_at_any_moment(board: Board) -> None:
    uart = start(board)
    uart.receive(b"OK")
    with board.anywhere(lambda: uart.arrive(ord("\n")), by=2 * MS, most=16):
        line = read(board, 20)
    expect(line == b"OK" and board.now < 5 * MS, f"it gave {line!r} after {board.now} us")
