from embedeval_dagster.grading.sdk.esp_idf.adc import Adc
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.outcomes import (
    attempt,
    expect_code,
    succeed,
)
from embedeval_dagster.scenario import Board, check, expect, stress

CHANNEL, TOLERANCE = 3, 3000


class Loop(Adc):
    milliamps = 12.0
    conversions = 0

    def millivolts(self, channel: int) -> float:
        self.conversions += 1
        ripple = 20 if self.conversions % 2 else -20
        return max(0, self.milliamps * 100 + ripple) if channel == CHANNEL else 0


def expect_pressure(board: Board, milliamps: float, pascals: int) -> None:
    board.model(Loop).milliamps = milliamps
    out = board.buffer(4)
    succeed(board, "pressure_read", out)
    expect(abs(out.value() - pascals) <= TOLERANCE, f"{milliamps} mA read {out.value()} Pa")


def cycle(board: Board) -> None:
    succeed(board, "pressure_open")
    expect_pressure(board, 5, 100_000)
    expect_pressure(board, 19, 1_500_000)
    board.call("pressure_close")
    expect(not board.model(Loop).claimed, "ADC1 is still claimed after pressure_close()")


@check("F3")
def reads_pressure(board: Board) -> None:
    loop = board.model(Loop)
    loop.calibrated = board.choose([True, False], "calibration in the eFuses:")
    loop.gain = 1.06 if loop.calibrated else 1
    cycle(board)
    with board.ledger.balanced():
        cycle(board)


@check("E8")
def knows_the_ends_of_the_range(board: Board) -> None:
    succeed(board, "pressure_open")
    for milliamps in (0, 3.5, 21.1, 30):
        board.model(Loop).milliamps = milliamps
        result = attempt(board, "pressure_read", board.buffer(4))
        expect_code(result, Err.INVALID_RESPONSE, f"pressure_read() at {milliamps} mA")
    expect_pressure(board, 3.7, 0)
    expect_pressure(board, 20.9, 1_600_000)


@stress("E2")
def failed_open_gives_everything_back(board: Board) -> None:
    board.model(Loop).gain = 1.06
    cycle(board)
    with board.ledger.balanced():
        with board.each_failure():
            result = attempt(board, "pressure_open")
        if result == Err.OK:
            expect_pressure(board, 19, 1_500_000)
            board.call("pressure_close")
        expect(not board.model(Loop).claimed, "ADC1 stayed claimed")
    cycle(board)


@stress("E1")
def failed_conversion_is_reported(board: Board) -> None:
    succeed(board, "pressure_open")
    out = board.buffer(4)
    with board.each_failure(most=4):
        result = attempt(board, "pressure_read", out)
    expect(result or abs(out.value() - 800_000) <= TOLERANCE, f"12 mA read {out.value()} Pa")
