import struct

from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.scenario import MS, Board, Buffer, Errno, check, expect, expect_equal, stress


def log_of(board: Board, samples: list[int]) -> Buffer:
    board.model(Heap).capacity = 0
    return board.buffer(struct.pack(f"<{len(samples)}h", *samples), align=2)


def expect_percentile(board: Board, samples: list[int], percent: int) -> None:
    log, result = log_of(board, samples), board.buffer(2, align=2)
    original = log.read()
    status = board.call("percentile", log, len(samples), percent, result, within=11 * MS)
    expect_equal(status, 0, "the status")
    rank = max(1, -(-percent * len(samples) // 100))
    what = f"percentile {percent} of {len(samples)} samples"
    expect_equal(result.value("h"), sorted(samples)[rank - 1], what)
    expect(log.read() == original, "the caller's samples were changed")


@check("F8")
def finds_the_nearest_rank(board: Board) -> None:
    for percent in (0, 1, 20, 21, 50, 99, 100):
        expect_percentile(board, [35, 20, 50, 15, 40], percent)
    expect_percentile(board, [7], 50)


@check("C3")
def covers_the_whole_range(board: Board) -> None:
    for percent in range(0, 101, 14):
        expect_percentile(board, [32767, -1, -32768, 0, -32767, -2, 32766, -2], percent)
    expect_percentile(board, [-32768, 32767], 100)


@check("E8")
def refuses_bad_arguments(board: Board) -> None:
    log, result = log_of(board, [0] * 1001), board.buffer(2)
    bad = {
        "no samples": (log, 0, 50, result),
        "too many samples": (log, 1001, 50, result),
        "101 percent": (log, 5, 101, result),
        "a NULL log": (0, 5, 50, result),
        "a NULL result": (log, 5, 50, 0),
    }
    for what, arguments in bad.items():
        expect_equal(board.call("percentile", *arguments), -Errno.EINVAL, f"the status for {what}")


@check("C4")
def fits_the_static_ram(board: Board) -> None:
    used = board.image.ram_bytes
    expect(used <= 64, f"it takes {used} bytes of static RAM")


@stress("C2")
def full_logs_fit_the_stack_and_the_time(board: Board) -> None:
    board.limit_stack(160)
    expect_percentile(board, [n * 7919 % 65536 - 32768 for n in range(1000)], 95)
    expect_percentile(board, list(range(-500, 500)), 50)
    expect_percentile(board, [-3] * 1000, 30)


@stress("D2")
def calls_do_not_disturb_each_other(board: Board) -> None:
    def intrude() -> None:
        board.spawn(lambda: expect_percentile(board, [-900, 4000], 100), 3)

    with board.anywhere(intrude, "another call", most=12):
        expect_percentile(board, [300, 10, 20], 50)
    board.sleep(MS)
