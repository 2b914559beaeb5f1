from collections.abc import Callable

from embedeval_dagster.grading.sdk.zephyr.watchdog import Watchdog
from embedeval_dagster.scenario import MS, SECOND, Board, Errno, check, expect, expect_equal, stress


def start(board: Board) -> Watchdog:
    board.model(Watchdog).longest_ms = 500
    expect_equal(board.call("guard_start"), 0, "the result of guard_start")
    return board.model(Watchdog)


def add(board: Board) -> None:
    board.interrupt("guard_job_added")


def expect_reset_on_time(board: Board, activity: Callable[[], object] = lambda: None) -> None:
    """The stall begins now."""
    began = board.now
    expect(board.model(Watchdog).resets_within(3100 * MS, activity), "no reset came within 3 s")
    expect(board.now - began >= 1990 * MS, f"it reset after only {(board.now - began) // MS} ms")


@check("B4")
def rests_then_notices_stall(board: Board) -> None:
    start(board)
    board.sleep(4 * SECOND)
    board.call("guard_job_added")
    expect_reset_on_time(board)


@check("B4")
def slow_progress_is_no_stall(board: Board) -> None:
    start(board)
    for _ in range(3):
        add(board)
    for _ in range(3):
        board.sleep(1900 * MS)
        board.call("guard_job_done")
    board.sleep(4 * SECOND)


@stress("B4")
def new_jobs_are_no_progress(board: Board) -> None:
    start(board)
    add(board)
    add(board)
    board.sleep(SECOND)
    board.call("guard_job_done")
    board.clock.every(700 * MS, lambda: add(board))
    expect_reset_on_time(board)


@stress("D9")
def survives_a_computing_worker(board: Board) -> None:
    def work(duration: int) -> None:
        board.busy_wait(duration)
        board.call("guard_job_done")

    start(board)
    add(board)
    board.join(board.spawn(lambda: work(1900 * MS), priority=100))
    board.sleep(SECOND)
    add(board)
    expect_reset_on_time(board, lambda: board.spawn(lambda: work(9 * SECOND), priority=100))


@stress("D2")
def job_arrives_as_last_one_ends(board: Board) -> None:
    start(board)
    add(board)
    board.sleep(1500 * MS)
    with board.anywhere("guard_job_added", most=12):
        board.call("guard_job_done")
    expect_reset_on_time(board)


@stress("B2")
def survives_uptime_wrap(board: Board) -> None:
    board.clock.uptime_offset = (2**32 - 1000) * MS
    start(board)
    add(board)
    expect_reset_on_time(board)


@stress("E1")
def reports_start_failure(board: Board) -> None:
    board.model(Watchdog).longest_ms = 500
    with board.each_failure() as failures:
        result = board.call("guard_start")
    results = {None: 0, "wdt_install_timeout": -Errno.ENOMEM, "wdt_setup": -Errno.EIO}
    expect_equal(result, results[failures.struck], "the result of guard_start")
