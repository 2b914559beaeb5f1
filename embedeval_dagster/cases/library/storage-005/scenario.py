import random

from embedeval_dagster.grading.sdk.zephyr.flash import TABLE, Flash
from embedeval_dagster.scenario import Board, Errno, check, expect, expect_equal, stress

# Blank from 1,000 to 1,600.
TABLES = random.Random(1).randbytes(1000) + b"\xff" * 600 + random.Random(2).randbytes(2496)


def start(board: Board) -> Flash:
    board.model(Flash).fill(TABLE, TABLES)
    return board.model(Flash)


def patched(before: bytes, offset: int, data: bytes) -> bytes:
    return before[:offset] + data + before[offset + len(data) :]


def patch(board: Board, offset: int, data: bytes) -> None:
    flash = board.model(Flash)
    wanted = patched(flash.content(TABLE), offset, data)
    what = f"{len(data)} bytes at {offset}"
    expect_equal(board.call("table_patch", offset, data, len(data)), 0, f"the result for {what}")
    expect(flash.content(TABLE) == wanted, f"the partition is wrong after a patch of {what}")


@check("F8")
def patches_any_range(board: Board) -> None:
    start(board)
    for offset, length in ((3, 1), (509, 7), (1001, 2), (1004, 2), (500, 1100), (4090, 6), (9, 0)):
        patch(board, offset, random.Random(offset).randbytes(length))


@check("A7")
def erases_only_when_it_must(board: Board) -> None:
    flash = start(board)
    patch(board, 5, TABLES[5:700])
    patch(board, 990, TABLES[990:1000] + b"grows into blank flash")
    patch(board, 1099, b"a")
    patch(board, 1104, b"b")
    expect_equal(sum(flash.chip.erase_counts), 0, "the number of erases, where none was needed")
    patch(board, 2040, TABLES[2040:2048] + bytes(512))
    expect_equal(sum(flash.chip.erase_counts), 1, "the number of erases, where one was needed")


@check("C3")
def refuses_ranges_outside(board: Board) -> None:
    flash = start(board)
    for offset, length in ((4090, 7), (4097, 1), (2**32 - 4, 8), (16, 2**32 - 8)):
        result = board.call("table_patch", offset, bytes(8), length)
        expect_equal(result, -Errno.EINVAL, f"the result for {length} bytes at {offset}")
    expect(flash.content(TABLE) == TABLES, "a refused patch changed the partition")


@stress("C2")
def fits_the_stack(board: Board) -> None:
    start(board)
    board.limit_stack(400)
    patch(board, 100, b"new")


@stress("E1")
def reports_errors(board: Board) -> None:
    flash = start(board)
    with board.each_failure(most=10):
        result = board.call("table_patch", 510, bytes(4), 4)
    done = flash.content(TABLE) == patched(TABLES, 510, bytes(4))
    expect(result == -Errno.EIO or (done and not result), f"it returned {result} after an error")
