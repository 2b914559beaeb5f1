from embedeval_dagster.scenario import (
    MS,
    Board,
    Errno,
    Model,
    Reset,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

RIGHT, WRONG = "271828", "000000"


class Lock(Model):
    persistent = True
    guesses = 0

    @api(isr=False)
    def pin_matches(self, guess: str) -> bool:
        self.guesses += 1
        self.board.scheduler.block("the comparison", 20 * MS)
        if self.board.power_fails("as the guess was compared"):
            raise Reset("power was lost")
        return guess == RIGHT


def tries(board: Board, *guesses: str) -> list[int]:
    return [board.call("pin_try", guess) for guess in guesses]


def five_guesses_at_most(board: Board) -> None:
    board.reboot()
    tries(board, *[WRONG] * 6)
    guesses = board.model(Lock).guesses
    expect(guesses <= 5, f"the thief had {guesses} guesses compared")


@check("F8")
def counts_wrong_guesses_in_a_row(board: Board) -> None:
    for _ in range(2):
        expect_equal(tries(board, *[WRONG] * 4, RIGHT), [-Errno.EACCES] * 4 + [0], "the results")
        board.reboot()
    expect_equal(tries(board, *[WRONG] * 4), [-Errno.EACCES] * 4, "the results")
    expect(tries(board, WRONG)[0] in (-Errno.EACCES, -Errno.EPERM), "the fifth was not refused")
    board.reboot()
    expect_equal(tries(board, RIGHT, WRONG), [-Errno.EPERM] * 2, "once locked, the results")


@stress("E3")
def power_cuts_win_no_guess(board: Board) -> None:
    with board.each_power_cut():
        tries(board, WRONG, WRONG)
    five_guesses_at_most(board)


@stress("E1")
def flash_errors_win_no_guess(board: Board) -> None:
    tries(board, WRONG)
    board.reboot()
    with board.each_failure():
        tries(board, WRONG, WRONG)
    five_guesses_at_most(board)


@stress("D2")
def two_threads_win_no_guess(board: Board) -> None:
    tries(board, *[WRONG] * board.choose([0, 4]))
    board.race(lambda: tries(board, WRONG), lambda: tries(board, WRONG), most=4)
    five_guesses_at_most(board)
