"""For scenarios: calls to the answer that give an esp_err_t."""

from embedeval_dagster.grading.checks import expect
from embedeval_dagster.grading.machine.arguments import Argument
from embedeval_dagster.grading.machine.board import Board
from embedeval_dagster.grading.sdk.esp_idf.errors import Err, error_name

CALLER_PRIORITY = 5


def attempt(board: Board, function: str, *arguments: Argument) -> int:
    return board.call(function, *arguments, priority=CALLER_PRIORITY)


def succeed(board: Board, function: str, *arguments: Argument) -> None:
    expect_code(attempt(board, function, *arguments), Err.OK, f"{function}()")


def expect_code(result: int, wanted: Err, call: str) -> None:
    expect(result == wanted, f"{call} gave {error_name(result)}, not {error_name(wanted)}")
