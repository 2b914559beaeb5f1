from embedeval_dagster.scenario import MS, Board, check, expect, expect_equal, stress


def post_from_interrupt(board: Board, events: int, urgency: int = 0) -> None:
    board.interrupt(lambda: board.call("events_post", events), urgency)


def wait(board: Board, wanted: int) -> int:
    return board.call("events_wait", wanted, within=100 * MS, unsigned=True)


@check("F8")
def takes_only_wanted_events(board: Board) -> None:
    board.call("events_post", 0x8000_0006)
    expect_equal(wait(board, 0x8000_0003), 0x8000_0002, "the first result")
    expect_equal(wait(board, 0xFFFF_FFFF), 4, "the result for what was left")


@stress("D1")
def sees_an_event_posted_while_it_waits(board: Board) -> None:
    board.clock.after(MS, lambda: post_from_interrupt(board, 1))
    expect_equal(wait(board, 1), 1, "the result")


@stress("F8")
def sleeps_until_a_wanted_event(board: Board) -> None:
    board.clock.after(1 * MS, lambda: board.interrupt(lambda: None))
    board.clock.after(2 * MS, lambda: post_from_interrupt(board, 2))
    board.clock.after(3 * MS, lambda: post_from_interrupt(board, 1))
    expect_equal(wait(board, 1), 1, "the result")
    expect(board.context.waits >= 3, "the core stayed awake while there was nothing to return")


@stress("D7")
def never_sleeps_on_a_pending_event(board: Board) -> None:
    with board.anywhere(lambda: post_from_interrupt(board, 1), by=MS):
        expect_equal(wait(board, 1), 1, "the result")


@stress("D2")
def keeps_event_posted_while_taking(board: Board) -> None:
    board.call("events_post", 1)
    with board.anywhere(lambda: post_from_interrupt(board, 2)):
        wait(board, 1)
    board.call("events_post", 4)
    expect_equal(wait(board, 7), 6, "the set of events left")


@stress("D2")
def keeps_event_posted_while_posting(board: Board) -> None:
    with board.anywhere(lambda: post_from_interrupt(board, 2, urgency=1)):
        post_from_interrupt(board, 1)
    expect_equal(wait(board, 3), 3, "the set of pending events")


@stress("D8")
def posts_inside_critical_section(board: Board) -> None:
    with board.masked():
        board.call("events_post", 8)
    expect_equal(wait(board, 8), 8, "the result")
