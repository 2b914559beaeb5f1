from functools import partial

from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.scenario import Board, Errno, check, expect, expect_equal, stress

LEAF, BOX = 0x04, 0x30


def element(tag: int, value: bytes = b"") -> bytes:
    size = len(value)
    header = [size] if size < 0x80 else [0x81, size] if size < 0x100 else [0x82, *divmod(size, 256)]
    return bytes([tag, *header]) + value


def nested(depth: int, core: bytes, sibling: bytes = b"") -> bytes:
    for _ in range(depth):
        core = element(BOX, core) + sibling
    return core


def count(board: Board, message: bytes, tag: int = LEAF) -> int:
    board.model(Heap).capacity = 0
    board.limit_stack(192)
    buffer = board.buffer(message, align=1)
    result = board.call("tlv_count", buffer, len(message), tag)
    expect(buffer.read() == message, "the message was modified")
    return result


@check("C4")
def fits_its_budget(board: Board) -> None:
    used = board.image.ram_bytes
    expect(used <= 32, f"the variables take {used} bytes of RAM")


@check("F8")
def counts_at_every_depth(board: Board) -> None:
    for text, tag, wanted in (
        ("", LEAF, 0),
        ("0400 3000 0402 0400", LEAF, 2),
        ("3008 3002 0400 3000 0400 0400", LEAF, 3),
        ("3008 3002 0400 3000 0400 0400", BOX, 3),
        ("30820005 0481 02ffff a100", LEAF, 1),
        ("0482 0100" + "30" * 256 + "0400", LEAF, 2),
    ):
        expect_equal(count(board, bytes.fromhex(text), tag), wanted, f"the count for {text:.40}")


@check("C1")
def rejects_malformed_messages(board: Board) -> None:
    for text in (
        *("04", "0481", "048200", "0401", "0482ffff00", "0480", "0483000000", "0400 04"),
        *("3002 0402 0400", "3001 04 00", "3003 0400 04 00", "3002 0481 00"),
        *("3006 3002 0402 0400", "3004 3004 0400 0400", "3006 3002 0400 0402 0400"),
    ):
        expect_equal(count(board, bytes.fromhex(text)), -Errno.EBADMSG, f"the result for {text}")


@stress("C2")
def accepts_deep_nesting(board: Board) -> None:
    expect_equal(count(board, nested(540, element(LEAF)), BOX), 540, "the count, 540 levels deep,")
    message = nested(300, b"", sibling=element(LEAF))
    expect_equal(count(board, message), 300, "the count with an element after each of 300 levels")


@stress("C1")
def finds_a_fault_deep_inside(board: Board) -> None:
    message = nested(150, bytes.fromhex("3002 0402 0400"), sibling=element(LEAF))
    expect_equal(count(board, message), -Errno.EBADMSG, "the result for an overrun 150 levels deep")


@stress("D2")
def two_threads_count_at_once(board: Board) -> None:
    bodies = (partial(count, board, nested(n, b"", element(LEAF))) for n in (2, 3))
    expect_equal(board.race(*bodies, most=6), [2, 3], "the two counts")
