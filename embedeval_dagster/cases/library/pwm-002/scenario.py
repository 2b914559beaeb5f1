from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.ledc import Ledc
from embedeval_dagster.grading.sdk.esp_idf.outcomes import (
    CALLER_PRIORITY,
    attempt,
    expect_code,
    succeed,
)
from embedeval_dagster.grading.sdk.freertos.callers import occupy
from embedeval_dagster.scenario import MS, Board, check, expect, expect_equal, stress

PIN = 6


class Fan(Ledc):
    drive = 0.0
    ever_driven = False

    def output(self, pin: int, frequency: int, high: float) -> None:
        expect_equal(pin, PIN, "the PWM pin")
        expect(abs(frequency - 25_000) <= 500, f"the PWM runs at {frequency} Hz")
        self.drive = 100 * (1 - high)
        self.ever_driven |= high < 1

    def has(self, percent: int) -> bool:
        return abs(self.drive - percent) <= (1 if percent % 100 else 0)


def expect_drive(board: Board, after_ms: int, percent: int, when: str) -> None:
    board.sleep(after_ms * MS)
    fan = board.model(Fan)
    expect(fan.has(percent), f"the drive is {fan.drive:.1f} % {when}, not {percent} %")


def set_to(board: Board, percent: int, drive: int) -> None:
    began = board.now
    succeed(board, "fan_set", percent)
    expect(board.now - began < 50 * MS, f"fan_set({percent}) kept its caller waiting")
    expect_drive(board, 11, drive, f"just after fan_set({percent})")


def start_kick(board: Board) -> None:
    succeed(board, "fan_init")
    set_to(board, 40, 100)


@check("A8")
def stays_off_at_start(board: Board) -> None:
    succeed(board, "fan_init")
    set_to(board, 0, 0)
    expect(not board.model(Fan).ever_driven, "the fan was driven before it was asked to run")


@check("F8")
def follows_the_setting(board: Board) -> None:
    start_kick(board)
    expect_drive(board, 465, 100, "late in the kick")
    expect_drive(board, 50, 40, "after the kick")
    for percent in (1, 100, 75):
        set_to(board, percent, percent)
    expect_code(attempt(board, "fan_set", 101), Err.INVALID_ARG, "fan_set(101)")
    expect_drive(board, 11, 75, "after a refused setting")
    set_to(board, 0, 0)


@check("C6")
def each_start_has_one_whole_kick(board: Board) -> None:
    start_kick(board)
    board.sleep(200 * MS)
    set_to(board, 0, 0)
    expect_drive(board, board.choose([0, 400], "ms off:"), 0, "after a cancelled kick")
    set_to(board, 100, 100)
    board.sleep(200 * MS)
    set_to(board, 30, 100)
    expect_drive(board, 240, 100, "late in the second kick")
    expect_drive(board, 80, 30, "after the second kick")


@stress("D7")
def setting_races_the_end_of_the_kick(board: Board) -> None:
    percent = board.choose([0, 70], "new setting")
    start_kick(board)
    board.sleep(465 * MS)
    with board.anywhere(lambda: occupy(board, 15, 50 * MS), "preempted for 50 ms", most=40):
        succeed(board, "fan_set", percent)
    expect_drive(board, 150, percent, "after the kick")


@stress("D2")
def two_tasks_agree(board: Board) -> None:
    start_kick(board)
    board.sleep(600 * MS)
    board.race(
        lambda: board.call("fan_set", 0),
        lambda: board.call("fan_set", 60),
        priority=CALLER_PRIORITY,
        most=25,
    )
    board.sleep(20 * MS)
    stopped = board.model(Fan).has(0)
    expect_drive(board, 0, 0 if stopped else 100, "after a stop and a new setting")
    expect_drive(board, 600, 0 if stopped else 60, "in the end")
    set_to(board, 20, 100 if stopped else 20)
