from embedeval_dagster.grading.sdk.zephyr.bluetooth import Bluetooth
from embedeval_dagster.scenario import MS, SECOND, Board, check, expect, expect_equal, stress

NAME, FLAGS, COMPLETE_NAME = b"Cold Chain Temperature Logger", 0x01, 0x09
FAST, SLOW = (30, 60), (1000, 1200)


def start(board: Board) -> Bluetooth:
    board.model(Bluetooth).leave_disabled()
    expect_equal(board.call("advertiser_start"), 0, "the result")
    return board.model(Bluetooth)


def advertises(board: Board, after: float, band: tuple[int, int], when: str) -> None:
    stack = board.model(Bluetooth)
    board.sleep(int(after * SECOND))
    board.wait(lambda: stack.advertising, 5 * MS)
    now = stack.advertising
    expect(now and now.connectable, f"no central can connect {when}")
    assert now
    shortest, longest = now.intervals_ms
    expect(band[0] <= shortest <= longest <= band[1], f"the interval is {shortest} ms {when}")
    expect_equal(now.data.get(FLAGS), b"\x06", "the flags")
    expect_equal((now.data | now.scan_response).get(COMPLETE_NAME), NAME, "the name")


def fast_then_slow(board: Board, event: str) -> None:
    advertises(board, 1.2, FAST, f"just after {event}")
    advertises(board, 28, FAST, f"29 s after {event}")
    advertises(board, 3.5, SLOW, f"33 s after {event}")


@check("F8")
def slows_down_and_boosts(board: Board) -> None:
    start(board)
    fast_then_slow(board, "the start")
    board.interrupt("advertiser_boost")
    board.sleep(10 * SECOND)
    board.interrupt("advertiser_boost")
    fast_then_slow(board, "a second boost")


@check("E7")
def comes_back_after_a_visit(board: Board) -> None:
    stack = start(board)
    board.sleep(2 * SECOND)
    for seconds in (5, 35):
        stack.connect()
        board.interrupt("advertiser_boost")
        board.sleep(seconds * SECOND)
        stack.disconnect()
        fast_then_slow(board, "a disconnection")


@stress("C5")
def waits_for_the_connection_object(board: Board) -> None:
    stack = start(board)
    board.sleep(2 * SECOND)
    stack.connect()
    held = stack.bt_conn_ref(stack.connection)
    stack.disconnect()
    board.sleep(4 * SECOND)
    stack.bt_conn_unref(held)
    advertises(board, 1.2, FAST, "after the connection was released")


@stress("E1")
def tries_again(board: Board) -> None:
    with board.each_failure("bt_le_adv_start", most=3):
        start(board)
        advertises(board, 3, FAST, "3 s after the start")
        advertises(board, 31, SLOW, "34 s after the start")
