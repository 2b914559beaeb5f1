from itertools import accumulate

from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.scenario import Board, Errno, check, expect, expect_equal, stress


def record(number: int, length: int) -> bytes:
    return bytes((number * 64 + i) % 256 for i in range(length))


def add(board: Board, *lengths: int) -> list[bytes]:
    board.model(Heap).capacity = 0
    records = [record(number, length) for number, length in enumerate(lengths)]
    for each in records:
        expect_equal(board.call("history_add", each, len(each)), 0, "the result of history_add()")
    return records


def take(board: Board, most: int = 140) -> list[bytes]:
    out, records = board.buffer(63), []
    for _ in range(most):
        if (length := board.call("history_take", out, 63)) == -Errno.ENOENT:
            break
        records.append(out.read(length))
    return records


def expect_newest(taken: list[bytes], added: list[bytes]) -> None:
    expect(taken == added[len(added) - len(taken) :], "records came back damaged or out of order")
    needed = sum(total <= 256 for total in accumulate(len(each) + 1 for each in added[::-1]))
    expect(len(taken) >= needed, f"{len(taken)} records were kept, where {needed} fit")


@check("C4")
def fits_its_budget(board: Board) -> None:
    used = board.image.ram_bytes
    expect(used <= 320, f"the variables take {used} bytes of RAM")


@check("E6")
def keeps_the_newest_that_fit(board: Board) -> None:
    for lengths in ([5, 1], [63] * 4, [1] * 130, [3] * 9 + [63, 40, 63, 7, 62, 50], [63] * 6):
        added = add(board, *lengths)
        expect_newest(take(board), added)


@check("E8")
def refuses_bad_sizes(board: Board) -> None:
    for length in (0, 64, 257):
        expect_equal(
            board.call("history_add", bytes(257), length), -Errno.EINVAL, f"{length} bytes"
        )
    added = add(board, 10)
    expect_equal(board.call("history_take", board.buffer(9), 9), -Errno.ENOSPC, "a short buffer")
    out = board.buffer(10)
    expect_equal(board.call("history_take", out, 10), 10, "the result for a buffer that just fits")
    expect_equal([out.read()], added, "the record")


@stress("D3")
def interrupt_evicts_the_record_being_taken(board: Board) -> None:
    added, newcomer = add(board, 63, 63, 63, 63), b"n" * 63
    with board.anywhere(
        lambda: board.interrupt(lambda: board.invoke("history_add", newcomer, 63)), most=16
    ):
        first = take(board, 1)
    expect_newest(first + take(board), [*added, newcomer])


@stress("D2")
def interrupt_adds_during_an_add(board: Board) -> None:
    with board.anywhere(
        lambda: board.interrupt(lambda: board.invoke("history_add", b"urgent", 6)), most=16
    ):
        added = add(board, 4)
    expect_equal(sorted(take(board)), [*added, b"urgent"], "the list of records")
