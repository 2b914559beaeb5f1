from embedeval_dagster.grading.sdk.zephyr.bluetooth import Bluetooth, Link
from embedeval_dagster.grading.sdk.zephyr.gatt import INDICATE, Gatt
from embedeval_dagster.scenario import (
    MS,
    Board,
    Errno,
    api,
    check,
    expect,
    expect_equal,
    signed,
    stress,
)

UUID, INDICATES = "c4a20002-2f6b-47d1-9c05-e83b61f7a04d", 0x20


class Busy(Gatt):
    short_of_buffers = False

    @api(isr=False)
    def bt_gatt_indicate(self, connection: int, request: int) -> int:
        if self.short_of_buffers:
            return -Errno.ENOMEM
        return super().bt_gatt_indicate(connection, request)


def visit(board: Board) -> Link:
    link, gatt = board.model(Bluetooth).connect(), board.model(Gatt)
    board.sleep(50 * MS)
    gatt.subscribe(link, gatt.find(UUID, INDICATES), INDICATE)
    return link


def post(board: Board, *codes: int) -> list[int]:
    results: list[int] = []
    board.interrupt(lambda: results.extend(signed(board.invoke("alarm_post", c)) for c in codes))
    return results


def withdraw(board: Board, *codes: int) -> list[int]:
    return [board.call("alarm_withdraw", code) for code in codes]


def confirmed(board: Board, *links: Link) -> list[int]:
    board.sleep(1500 * MS)
    packets = [packet for link in links for packet in link.received]
    expect(all(len(packet) == 4 for packet in packets), "an indication was not 4 bytes long")
    return [int.from_bytes(packet, "little") for packet in packets]


@check("F8")
def delivers_in_order(board: Board) -> None:
    post(board, 0x11223344, 0)
    link = visit(board)
    board.sleep(200 * MS)
    expect_equal(board.call("alarm_post", 7), 0, "the result")
    expect_equal(confirmed(board, link), [0x11223344, 0, 7], "what the gateway confirmed")


@check("E6")
def counts_the_alarm_in_flight(board: Board) -> None:
    link = visit(board)
    post(board, 0)
    board.sleep(2 * MS)
    expect_equal(post(board, *range(1, 9)), [0] * 7 + [-Errno.ENOBUFS], "the results")
    expect_equal(confirmed(board, link), list(range(8)), "what the gateway confirmed")
    expect_equal(post(board, *range(8)), [0] * 8, "the results once all were confirmed")


@stress("E1")
def tries_again_without_a_buffer(board: Board) -> None:
    link = visit(board)
    with board.each_failure("bt_att_create_pdu"):
        post(board, 1, 2, 3)
        codes = confirmed(board, link)
    expect_equal(codes, [1, 2, 3], "what the gateway confirmed")


@stress("E7")
def carries_on_with_the_next_connection(board: Board) -> None:
    stack, first = board.model(Bluetooth), visit(board)
    with board.anywhere(stack.disconnect, "link lost", most=16):
        post(board, 1, 2)
        board.sleep(15 * MS)
    board.sleep(100 * MS)
    post(board, 3)
    expect_equal(confirmed(board, first, visit(board)), [1, 2, 3], "what the gateway confirmed")


@stress("D7")
def no_alarm_is_left_waiting(board: Board) -> None:
    link = visit(board)

    def interrupt() -> None:
        board.interrupt(lambda: board.invoke("alarm_post", 2))

    with board.anywhere(interrupt, most=16):
        board.call("alarm_post", 1)
        board.sleep(15 * MS)
    expect_equal(sorted(confirmed(board, link)), [1, 2], "what the gateway confirmed")


@check("F8")
def withdraws_what_still_waits(board: Board) -> None:
    post(board, *range(8))
    board.sleep(5 * MS)
    expect_equal(withdraw(board, 0, 4, 4), [0, 0, -Errno.ENOENT], "withdrawing 0, 4 and 4")
    expect_equal(post(board, 8, 9), [0, 0], "posting into the freed places")
    link = visit(board)
    board.wait(lambda: link.received, 1000 * MS)
    board.sleep(5 * MS)
    expect_equal(withdraw(board, 1, 9), [-Errno.ENOENT, 0], "withdrawing a confirmed and the last")
    expect_equal(confirmed(board, link), [1, 2, 3, 5, 6, 7, 8], "what the gateway confirmed")


@stress("C6")
def remembers_what_may_have_been_seen(board: Board) -> None:
    gatt, too_late = board.model(Busy), [-Errno.EALREADY]
    visit(board)
    gatt.interval = 400 * MS
    post(board, 1, 2, 3)
    board.sleep(200 * MS)
    expect_equal(withdraw(board, 1), too_late, "withdrawing the alarm in flight")
    board.model(Bluetooth).disconnect()
    board.sleep(300 * MS)
    expect_equal(withdraw(board, 1), too_late, "withdrawing it after the link was lost")
    gatt.interval, gatt.short_of_buffers = 10 * MS, True
    link = visit(board)
    board.sleep(333 * MS)
    expect_equal(withdraw(board, 1), too_late, "withdrawing it after its repeat was refused")
    gatt.short_of_buffers = False
    expect_equal(confirmed(board, link), [1, 2, 3], "what the gateway confirmed")

    gatt.short_of_buffers = True
    post(board, 4, 5)
    results = []
    for _ in range(3):  # One of these might meet a retry.
        board.sleep(7123)
        results += withdraw(board, 4)
    expect(0 in results, "an alarm that the stack had never taken could not be withdrawn")
    gatt.short_of_buffers = False
    expect_equal(confirmed(board, link), [1, 2, 3, 5], "what the gateway confirmed")


@stress("D7")
def a_withdrawn_alarm_is_never_sent(board: Board) -> None:
    link, results = visit(board), []

    def interrupt() -> None:
        board.interrupt(lambda: results.append(board.invoke("alarm_withdraw", 1)))

    post(board, 1, 2)
    with board.anywhere(interrupt, most=24):
        board.sleep(2 * MS)
    codes = confirmed(board, link)
    expect_equal(codes, [2] if results == [0] else [1, 2], "what the gateway confirmed")
