from embedeval_dagster.scenario import Board, Errno, check, expect_equal, signed, stress


def take(board: Board, count: int) -> list[int]:
    return [board.call("packet_id_take") for _ in range(count)]


def acknowledge(board: Board, number: int) -> int:
    results = []
    board.interrupt(lambda: results.append(signed(board.invoke("packet_id_release", number))))
    return results[0]


@check("E6")
def keeps_to_the_window(board: Board) -> None:
    expect_equal(take(board, 5), [1, 2, 3, 4, -Errno.EBUSY], "the first five results")
    expect_equal(acknowledge(board, 2), 0, "the result of releasing 2")
    expect_equal(take(board, 2), [5, -Errno.EBUSY], "the next two results")


@check("E8")
def ignores_strange_acknowledgements(board: Board) -> None:
    take(board, 2)
    acknowledge(board, 2)
    for number in (2, 0, 33, 41, 65, 255):
        expect_equal(acknowledge(board, number), -Errno.ENOENT, f"releasing {number}")
    expect_equal(take(board, 4), [3, 4, 5, -Errno.EBUSY], "the next four results")


@check("B2")
def wraps_past_those_in_flight(board: Board) -> None:
    take(board, 2)
    for wanted in [*range(3, 41), 3]:
        expect_equal(take(board, 1), [wanted], "the identifier")
        acknowledge(board, wanted)


@stress("D2")
def senders_get_different_identifiers(board: Board) -> None:
    results = board.race(*[lambda: board.call("packet_id_take")] * 2, most=20)
    expect_equal(sorted(results), [1, 2], "the identifiers of two threads")


@stress("D2")
def acknowledgement_during_a_take(board: Board) -> None:
    take(board, 2)
    with board.anywhere(lambda: board.interrupt(lambda: board.invoke("packet_id_release", 1))):
        take(board, 1)
    expect_equal(take(board, 3), [4, 5, -Errno.EBUSY], "the next three results")
