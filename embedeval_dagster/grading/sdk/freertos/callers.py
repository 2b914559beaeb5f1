"""For scenarios: the other tasks of the firmware."""

from embedeval_dagster.grading.checks import expect, expect_equal
from embedeval_dagster.grading.machine.arguments import Argument
from embedeval_dagster.grading.machine.board import Board
from embedeval_dagster.grading.machine.clock import MS, SECOND
from embedeval_dagster.grading.machine.scheduler import Thread

_MOST_WAKE_UPS = 10


class Call:
    """One call to the answer from a task of its own, which starts `after` microseconds from now."""

    def __init__(
        self, board: Board, priority: int, function: str, *arguments: Argument, after: int = 0
    ) -> None:
        def run() -> int:
            if after:
                board.sleep(after)
            self.began = board.now
            result = board.call(function, *arguments, within=2 * SECOND)
            self.ended = board.now
            return result

        self._board, self._name = board, f"{function}()"
        self.began = self.ended = 0
        self.thread = board.spawn(run, priority)

    def result(self) -> int:
        return int(self._board.join(self.thread)[0])

    def expect_timeout(self, result: int, milliseconds: int) -> None:
        """A wait in ticks may end a tick early. Any design may add a few."""
        expect_equal(self.result(), result, f"the result of {self._name} when its time is up")
        took = (self.ended - self.began) / MS
        expect(
            milliseconds - 1.1 <= took <= milliseconds + 3,
            f"{self._name} gave up after {took:g} ms, not {milliseconds}",
        )

    def expect_no_polling(self) -> None:
        waits = self.thread.waits
        expect(0 < waits <= _MOST_WAKE_UPS, f"{self._name} polled: it went to sleep {waits} times")


def occupy(board: Board, priority: int, duration: int) -> Thread:
    """A task that keeps the CPU for this long."""
    return board.spawn(lambda: board.busy_wait(duration), priority)


def initialise(board: Board, function: str) -> None:
    expect_equal(board.call(function, priority=1), 0, f"the result of {function}()")
