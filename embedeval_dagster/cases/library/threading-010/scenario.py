from embedeval_dagster.grading.sdk.zephyr.threads import spawn
from embedeval_dagster.scenario import (
    MS,
    Board,
    Errno,
    Model,
    Thread,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

LATE = -Errno.ETIMEDOUT


class Plotter(Model):
    latches = present = 0

    @api()
    def axis_latch(self) -> None:
        expect_equal(self.present, 3, "the number of axes present at axis_latch()")
        self.latches += 1

    def sync(self, timeout_ms: int) -> int:
        before = self.latches
        self.present += 1
        result = self.board.call("axis_sync", timeout_ms)
        self.present -= 1
        started = self.latches - before
        agrees = (result, started) in ((0, 1), (LATE, 0))
        expect(agrees, f"axis_sync() returned {result} after {started} calls of axis_latch()")
        return result

    def axis(self, priority: int, *timeouts: int) -> Thread:
        return spawn(self.board, lambda: [self.sync(timeout) for timeout in timeouts], priority)


@check("D7")
def meets_for_every_segment(board: Board) -> None:
    plotter, axes = board.model(Plotter), []
    for priority in board.choose([(1, 4, 7), (7, 4, 1)], "arrival by priority"):
        axes.append(plotter.axis(priority, 100, 100, 100))
        board.sleep(MS)
    expect_equal(board.join(*axes), [[0, 0, 0]] * 3, "the results of three segments")


@check("C6")
def axis_that_timed_out_is_absent(board: Board) -> None:
    plotter = board.model(Plotter)
    patient = plotter.axis(4, 100)
    expect_equal(board.join(plotter.axis(1, 10)), [[LATE]], "the result with an axis missing")
    expect(9 * MS < board.now < 13 * MS, f"a 10 ms timeout took {board.now} us")
    third = plotter.axis(7, 100)
    board.sleep(5 * MS)
    expect_equal(board.join(patient, third, plotter.axis(1, 10)), [[0]] * 3, "the results")


@stress("D7")
def last_axis_arrives_as_another_times_out(board: Board) -> None:
    plotter = board.model(Plotter)
    axes = [plotter.axis(4, 30)]
    board.sleep(MS)
    with board.anywhere(lambda: axes.append(plotter.axis(1, 10)), "the last axis", most=40):
        board.join(plotter.axis(7, 5))
    board.join(*axes)
    again = board.join(*(plotter.axis(priority, 20) for priority in (1, 4, 7)))
    expect_equal(again, [[0]] * 3, "the results of the next segment")
