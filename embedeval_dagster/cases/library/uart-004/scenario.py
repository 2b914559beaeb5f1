import itertools

from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.grading.sdk.zephyr.uart import FRAMING, Uart
from embedeval_dagster.scenario import MS, Board, Errno, check, expect, expect_equal, stress


def start(board: Board) -> Uart:
    expect_equal(board.call("scanner_init"), 0, "the result of scanner_init")
    return board.model(Uart)


def read(board: Board, timeout_ms: int = 0) -> bytes | None:
    code = board.buffer(33, align=1)
    length = board.call("scanner_read", code, timeout_ms)
    if length == -Errno.EAGAIN:
        return None
    text = code.read().split(b"\0")[0]
    expect_equal(length, len(text), f"the length returned with {text!r}")
    return text


def unread(board: Board) -> list[bytes]:
    return list(itertools.islice(iter(lambda: read(board, 1), None), 50))


def codes_from(board: Board, data: bytes, damaged: int | None = None) -> list[bytes]:
    board.sleep(board.model(Uart).feed(data, damaged) + MS)
    return unread(board)


@check("F8")
def returns_codes(board: Board) -> None:
    uart = start(board)
    expect_equal(
        codes_from(board, b"A1\rB22\n\r\nC333\r\nD"), [b"A1", b"B22", b"C333"], "the list of codes"
    )
    uart.feed(b"4\r", delay=20 * MS)
    expect_equal(read(board, 100), b"D4", "the code that was waited for")
    began = board.now
    expect_equal(read(board, 30), None, "the code on a silent line")
    expect(29 * MS <= board.now - began <= 36 * MS, "it did not wait for 30 ms")


@check("A1")
def notices_missing_uart(board: Board) -> None:
    board.model(Devices).broken.add("uart1")
    expect_equal(board.call("scanner_init"), -Errno.ENODEV, "the result of scanner_init")


@check("C1")
def ignores_long_codes(board: Board) -> None:
    start(board)
    data = b"\r".join([b"a" * 32, b"b" * 33, b"c" * 70, b"ok", b""])
    expect_equal(codes_from(board, data), [b"a" * 32, b"ok"], "the list of codes")


@stress("E4")
def drops_damaged_code(board: Board) -> None:
    start(board)
    damaged = board.choose([3, 5, 7], "framing error in byte")
    codes = codes_from(board, b"AA\rBBBBB\rCC\r", damaged)
    expect_equal(codes, [b"AA", b"CC"], "the list of codes")


@stress("E5")
def takes_all_of_a_filled_fifo(board: Board) -> None:
    uart = start(board)
    with board.masked():
        for byte in b"A\rBB\r\nCC":
            uart.arrive(byte)
    expect_equal(codes_from(board, b"C\r"), [b"A", b"BB", b"CCC"], "the list of codes")


@stress("E4")
def drops_code_with_lost_bytes(board: Board) -> None:
    """The lost bytes follow those in the FIFO, so they belong to the code that is still open."""
    uart = start(board)
    with board.masked():
        for byte in b"A\rBBBBBBxx":
            uart.arrive(byte)
    codes = [code for code in codes_from(board, b"BB\rCC\r") if code != b"A"]
    expect_equal(codes, [b"CC"], "the list of codes after an overrun")


@stress("E6")
def keeps_oldest_codes_when_full(board: Board) -> None:
    uart = start(board)
    sent = [b"%032d" % number for number in range(10)]
    board.sleep(uart.feed(b"\r".join(sent) + b"\rsplit") + MS)
    codes = unread(board)
    expect_equal(codes, sent[: max(4, len(codes))], "the list of codes kept")
    later = codes_from(board, b"code\rnext\r")
    expect(later in ([b"splitcode", b"next"], [b"next"]), f"the next codes were {later}")


@stress("A1")
def noise_during_init_reaches_no_code(board: Board) -> None:
    uart = board.model(Uart)
    with board.anywhere(lambda: uart.arrive(ord("x"), FRAMING), "noise", most=16):
        start(board)
    codes = [code for code in codes_from(board, b"123\rCC\r") if code != b"123"]
    expect_equal(codes, [b"CC"], "the list of codes after noise during scanner_init")
