from embedeval_dagster.grading.sdk.zephyr.bluetooth import Bluetooth, Link
from embedeval_dagster.grading.sdk.zephyr.gatt import NOTIFY, Gatt
from embedeval_dagster.scenario import MS, SECOND, Board, Errno, check, expect, expect_equal, stress

UUID, NOTIFIES = "3b7d0002-91e4-4c58-a2f6-5d08c17e4b93", 0x10
REPORT, OTHER = bytes(range(90)), bytes(range(100, 170))


def visit(board: Board, mtu: int = 23) -> Link:
    link, gatt = board.model(Bluetooth).connect(mtu), board.model(Gatt)
    gatt.subscribe(link, gatt.find(UUID, NOTIFIES), NOTIFY)
    return link


def send(board: Board, report: bytes, timeout_ms: int = 5000) -> int:
    lent = board.buffer(report)
    result = board.call("report_send", lent, len(report), timeout_ms, within=2 * SECOND)
    lent.write(b"\xee" * len(report))
    return result


def delivers(board: Board, link: Link, report: bytes) -> None:
    link.received.clear()
    expect_equal(send(board, report), 0, "the result")
    size = link.mtu - 3
    wanted = [report[at : at + size] for at in range(0, len(report), size)]
    expect_equal(link.received, wanted, "on return, what had been sent")


@check("E5")
def fills_each_notification(board: Board) -> None:
    for mtu in (23, 247):
        link = visit(board, mtu)
        for report in (b"x", bytes(mtu - 3), REPORT * 3):
            delivers(board, link, report)
        board.model(Bluetooth).disconnect()
        board.sleep(100 * MS)


@check("F8")
def needs_a_subscriber(board: Board) -> None:
    expect_equal(send(board, REPORT), -Errno.ENOTCONN, "the result without a central")
    board.model(Bluetooth).connect()
    expect_equal(send(board, REPORT), -Errno.ENOTCONN, "the result without a subscription")
    board.model(Bluetooth).disconnect()
    board.sleep(100 * MS)
    visit(board)


@stress("E7")
def recovers_from_a_lost_link(board: Board) -> None:
    visit(board)
    board.clock.after(
        board.choose([5, 25, 45], "lost at ms") * MS, board.model(Bluetooth).disconnect
    )
    expect_equal(send(board, REPORT), -Errno.ENOTCONN, "the result")
    board.sleep(100 * MS)
    delivers(board, visit(board), OTHER)


@stress("C5")
def the_next_central_gets_no_tail(board: Board) -> None:
    stack, first = board.model(Bluetooth), visit(board)

    def next_central() -> Link:
        board.wait(lambda: not stack.references, None)
        return visit(board)

    visitor = board.spawn(next_central, priority=20)
    with board.anywhere(stack.disconnect, "link lost", most=40):
        result = send(board, REPORT[:45])
    board.wait(lambda: visitor.finished, SECOND)
    expect(visitor.finished, "no central can connect: the last connection is still referenced")
    [second] = board.join(visitor)
    board.sleep(100 * MS)
    got = [b"".join(link.received) for link in (first, second)]
    expect(REPORT.startswith(got[1]), "the next central got a report without its beginning")
    expect(result or REPORT[:45] in got, "it returned 0 for a report that no central got")
    delivers(board, second, OTHER[:25])


def stall(board: Board, crowded_link: Link | None) -> None:
    """The next packet takes a second."""
    gatt = board.model(Gatt)
    gatt.interval = SECOND
    if crowded_link:
        gatt.crowd(crowded_link)
    board.clock.after(100 * MS, lambda: setattr(gatt, "interval", 10 * MS))


def times_out(board: Board, report: bytes, timeout_ms: int) -> None:
    began = board.now
    result = send(board, report, timeout_ms)
    took = (board.now - began) // MS
    expect(
        result == -Errno.ETIMEDOUT and abs(took - timeout_ms) <= timeout_ms / 10,
        f"on a stalled link, a timeout of {timeout_ms} ms gave {result} after {took} ms",
    )


@stress("B1")
def gives_up_on_a_stalled_link(board: Board) -> None:
    link = visit(board)
    for report, crowded in ((REPORT[:15], False), (REPORT, False), (REPORT, True)):
        link.received.clear()
        stall(board, link if crowded else None)
        times_out(board, report, 400)
        expect_equal(send(board, OTHER), 0, "the result of the next report")
        got = b"".join(link.received)
        expect(got.endswith(OTHER), "after a timeout, 0 came back before the next report was sent")
        expect(report.startswith(got[: -len(OTHER)]), "bytes were sent that no report held")


@stress("B1")
def waits_for_its_turn_no_longer_than_asked(board: Board) -> None:
    link = visit(board)
    stall(board, link)
    patient = board.spawn(lambda: send(board, REPORT))
    board.sleep(20 * MS)
    times_out(board, OTHER, 300)
    expect_equal(board.join(patient), [0], "the other thread's result")
    expect(REPORT in b"".join(link.received), "the other thread's report was damaged")


@stress("E2")
def a_stalled_link_is_lost(board: Board) -> None:
    stall(board, visit(board))
    times_out(board, REPORT, 300)
    board.model(Bluetooth).disconnect()
    board.sleep(SECOND)
    delivers(board, visit(board), OTHER)


@stress("D6")
def reports_do_not_mix(board: Board) -> None:
    link = visit(board)
    results = board.race(lambda: send(board, REPORT), lambda: send(board, OTHER), most=3)
    expect_equal(results, [0, 0], "the results")
    expect(b"".join(link.received) in (REPORT + OTHER, OTHER + REPORT), "two reports were mixed")
