from embedeval_dagster.grading.sdk.freertos.callers import initialise, occupy
from embedeval_dagster.grading.sdk.freertos.kernel import Kernel
from embedeval_dagster.scenario import MS, Board, Model, api, check, expect, expect_equal, stress


class Controller(Model):
    def setup(self) -> None:
        self.durations: list[int] = []
        self.steps: list[tuple[int, int]] = []

    @api("__control_step", isr=False)
    def step(self, skipped: int) -> None:
        expect_equal(self.board.scheduler.current.base_priority, 5, "the task's priority")
        self.steps.append((self.board.now, skipped))
        self.board.busy_wait(self.durations.pop(0) if self.durations else MS)


def expect_steps(board: Board, durations: list[int], wanted: list[tuple[int, int]]) -> None:
    """`wanted` holds each step's start in milliseconds, and its `skipped`."""
    controller = board.model(Controller)
    controller.durations = durations
    initialise(board, "control_start")
    background = occupy(board, 1, 2 * MS)
    board.sleep((wanted[-1][0] + 5) * MS)
    expect(controller.steps, "control_step() was never called")
    steps = [(round(at / MS), skipped) for at, skipped in controller.steps]
    expect_equal(steps, wanted, "the list of (start in ms, skipped)")
    expect(background.finished, "a task of lower priority got no time")


@check("B3")
def keeps_to_the_grid(board: Board) -> None:
    expect_steps(board, [1000, 7900, 3300, 8000], [(10 * n, 0) for n in range(8)])


@stress("F8")
def skips_missed_points(board: Board) -> None:
    wanted = [(0, 0), (10, 0), (50, 3), (70, 1), (80, 0)]
    expect_steps(board, [2000, 34_500, 12_500], wanted)


@stress("B2")
def survives_tick_wrap(board: Board) -> None:
    board.model(Kernel).wrap_in(board.choose((5, 10, 15, 36), "ticks to the wrap:"))
    expect_steps(board, [2000, 24_500], [(0, 0), (10, 0), (40, 2), (50, 0)])
