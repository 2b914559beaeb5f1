from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.files import File, Files
from embedeval_dagster.scenario import (
    Board,
    check,
    expect,
    expect_equal,
    stress,
)


def start(board: Board) -> list[File]:
    expect_equal(board.call("init_module"), 0, "the result of loading the module")
    return [board.model(Files).open(f"scratch{minor}") for minor in range(3)]


@check("F8")
def keeps_separate_stores(board: Board) -> None:
    files = start(board)
    expect_equal([files[1].write(b"ab"), files[1].write(b"cd")], [2, 2], "the writes' results")
    expect_equal(files[2].read(4), bytes(4), "the start of scratch2")
    expect_equal(board.model(Files).open("scratch1").read(5), b"abcd\0", "the start of scratch1")
    expect_equal((files[1].seek(-3, 1), files[1].read(2)), (1, b"bc"), "a seek back and a read")
    board.call("cleanup_module")
    board.ledger.expect_empty()


@check("C1")
def stops_at_the_end(board: Board) -> None:
    file = start(board)[0]
    expect_equal(file.seek(-4, 2), 60, "a seek to 4 bytes before the end")
    expect_equal(
        [file.write(b"123456"), file.write(b"7")], [4, errors.ENOSPC], "the writes' results"
    )
    expect_equal((file.seek(62), file.read(100), file.read(1)), (62, b"34", b""), "reading the end")
    for position in (65, -1, 2**32 + 1):
        expect_equal(file.seek(position), errors.EINVAL, f"a seek to {position}")


@stress("E2")
def a_failed_load_keeps_nothing(board: Board) -> None:
    with board.each_failure() as failure:
        result = board.call("init_module")
    if failure.struck:
        expect(result < 0, f"loading returned {result}")
        board.ledger.expect_empty()
