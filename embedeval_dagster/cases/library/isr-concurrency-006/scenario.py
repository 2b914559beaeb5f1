from embedeval_dagster.grading.sdk.freertos.callers import Call, initialise, occupy
from embedeval_dagster.scenario import MS, Board, check, expect, expect_equal, stress


def post(board: Board, code: int) -> int:
    return board.call("event_post", code, priority=2, within=MS) & 0xFF


def post_from_interrupt(board: Board, code: int, urgency: int = 0) -> None:
    board.interrupt(lambda: board.invoke("event_post", code), urgency)


def unread(board: Board) -> list[int]:
    event, codes = board.buffer(8), list[int]()
    while len(codes) < 20 and board.call("event_get", event, 0, priority=7) & 0xFF:
        codes.append(event.unpack("2I")[1])
    return codes


def start(board: Board, events: int = 0) -> None:
    initialise(board, "event_init")
    for code in range(events):
        expect(post(board, code), f"event number {code + 1} was refused")


@check("E6")
def keeps_the_oldest_events(board: Board) -> None:
    start(board, 8)
    expect(not post(board, 8), "a ninth event was accepted")
    post_from_interrupt(board, 9)
    expect_equal(unread(board), list(range(8)), "the list of codes")
    expect_equal([board.call("event_take_dropped") for _ in range(2)], [2, 0], "the drop count")


@check("B1")
def times_out(board: Board) -> None:
    start(board)
    Call(board, 7, "event_get", board.buffer(8), 20).expect_timeout(0, 20)


@stress("D5")
def wakes_the_logger_at_once(board: Board) -> None:
    start(board)
    event = board.buffer(8)
    logger = Call(board, 7, "event_get", event, 50)
    occupy(board, 1, 10 * MS)
    board.sleep(5200 - board.now)
    if board.choose((False, True), "from an interrupt:"):
        post_from_interrupt(board, 77)
    else:
        post(board, 77)
    expect(logger.result(), "the logger got no event")
    expect_equal(event.unpack("2I"), (5, 77), "the event's (tick, code)")
    expect(logger.ended <= 5400, f"the logger got the event after {logger.ended - 5200} us")


@stress("D2")
def counts_every_drop(board: Board) -> None:
    start(board, 8)
    post(board, 8)
    victim = board.choose(("event_post", "event_take_dropped"))
    with board.anywhere(lambda: post_from_interrupt(board, 9), most=30):
        result = board.call(victim, 10)
    taken = board.call("event_take_dropped") + (result + 1 if victim != "event_post" else 0)
    expect_equal(taken, 3, "the sum of the drop counts")


@stress("D2")
def handlers_nest(board: Board) -> None:
    earlier = board.choose((6, 8), "unread events:")
    start(board, earlier)
    with board.anywhere(lambda: post_from_interrupt(board, 21, urgency=1), most=20):
        post_from_interrupt(board, 20)
    kept = sorted(unread(board))[earlier:]
    outcome = kept, board.call("event_take_dropped")
    expect_equal(outcome, ([20, 21], 0) if earlier == 6 else ([], 2), "(new codes, drops)")
