from embedeval_dagster.grading.sdk.zephyr.bluetooth import Bluetooth, Link
from embedeval_dagster.grading.sdk.zephyr.gatt import NOTIFY, Gatt
from embedeval_dagster.scenario import MS, SECOND, Board, Errno, check, expect, expect_equal, stress

UUID, NOTIFIES = "3b7d0002-91e4-4c58-a2f6-5d08c17e4b93", 0x10
REPORT, OTHER = bytes(range(90)), bytes(range(100, 170))


def visit(board: Board, mtu: int = 23) -> Link:
    link, gatt = board.model(Bluetooth).connect(mtu), board.model(Gatt)
    gatt.subscribe(link, gatt.find(UUID, NOTIFIES), NOTIFY)
    return link


def send(board: Board, report: bytes) -> int:
    return board.call("report_send", report, len(report), within=2 * SECOND)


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


@stress("D6")
def reports_do_not_mix(board: Board) -> None:
    link = visit(board)
    results = board.race(lambda: send(board, REPORT), lambda: send(board, OTHER), most=3)
    expect_equal(results, [0, 0], "the results")
    expect(b"".join(link.received) in (REPORT + OTHER, OTHER + REPORT), "two reports were mixed")
