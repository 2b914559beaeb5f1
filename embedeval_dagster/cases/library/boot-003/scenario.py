import random

from embedeval_dagster.scenario import SECOND, Board, check, expect_equal

N, S = "normal", "safe"


def power_on(board: Board, noise: bytes = bytes(1024)) -> None:
    retained = board.image.section(".noinit")
    for span, _ in board.image.variables:
        if span.start in retained:
            board.memory.write(span.start, (noise * len(span))[: len(span)])


def boots(board: Board, *seconds: int) -> list[str]:
    modes = []
    for lifetime in seconds:
        board.reboot()
        modes.append(S if board.call("boot_guard_enter", within=SECOND) & 1 else N)
        board.sleep(lifetime * SECOND)
    return modes


@check("C6")
def counts_from_power_on(board: Board) -> None:
    for noise in (b"\0", b"\xff", b"\x01\0\0\0", random.Random(1).randbytes(64)):
        power_on(board, noise)
        expect_equal(boots(board, 0, 29, 1, 0), [N, N, N, S], "the modes of four short boots")


@check("F8")
def a_good_start_ends_the_run(board: Board) -> None:
    power_on(board)
    modes = boots(board, 0, 0, 31, 0, 0, 0, 0)
    expect_equal(modes, [N] * 6 + [S], "the modes, with a good third start,")


@check("E7")
def safe_mode_lasts_until_cleared(board: Board) -> None:
    power_on(board)
    boots(board, 0, 0, 0)
    expect_equal(boots(board, 40, 0, 0), [S] * 3, "the modes after a long run in safe mode")
    board.call("boot_guard_clear")
    expect_equal(boots(board, 0, 0, 0, 0), [N, N, N, S], "the modes after clearing")
