from itertools import pairwise

from embedeval_dagster.grading.machine.scheduler import Thread
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.events import EventLoop
from embedeval_dagster.grading.sdk.esp_idf.outcomes import (
    CALLER_PRIORITY,
    attempt,
    expect_code,
    succeed,
)
from embedeval_dagster.grading.sdk.esp_idf.wifi import JOIN_TIME, Wifi
from embedeval_dagster.scenario import MS, SECOND, Board, check, expect, expect_equal, stress

HOME, ELSEWHERE = (b"s" * 32, b"p" * 63), (b"depot", b"another password")
MISTYPED = (HOME[0], b"not the password")


class SharedRadio(Wifi):
    def setup(self) -> None:
        super().setup()
        self.started = True

    def esp_wifi_stop(self) -> int:
        expect(False, "the radio was stopped, though ESP-NOW uses it")
        return Err.OK


def set_up(board: Board, in_range: bool = True) -> Wifi:
    wifi = board.model(Wifi)
    wifi.access_point = HOME if in_range else None
    succeed(board, "link_init")
    start(board, HOME)
    return wifi


def start(board: Board, network: tuple[bytes, bytes]) -> None:
    strings = [board.buffer(text + b"\0") for text in network]
    board.model(Wifi).attempts.clear()
    result = board.call("link_start", *strings, priority=CALLER_PRIORITY, within=55 * MS)
    expect_code(result, Err.OK, "link_start()")
    for string in strings:
        string.write(b"gone\0")


def stop(board: Board) -> None:
    board.call("link_stop", priority=CALLER_PRIORITY, within=55 * MS)
    expect_up(board, 0, False, "when link_stop() returns")


def expect_up(board: Board, after_ms: int, up: bool, when: str) -> None:
    board.sleep(after_ms * MS)
    expect_equal(bool(attempt(board, "link_is_up")), up, f"link_is_up() {when}")
    expect(board.model(EventLoop).longest_handler <= 55 * MS, "a handler held up the event loop")


def expect_waits(board: Board, wanted: list[int], attempt_time: int = JOIN_TIME) -> None:
    """The waits, in seconds, between the attempts made so far and those to come."""
    attempts = board.model(Wifi).attempts
    board.wait(lambda: len(attempts) > len(wanted), (sum(wanted) + 8 * len(wanted)) * SECOND)
    waits = [round((b - a - attempt_time) / SECOND, 2) for a, b in pairwise(attempts)]
    close = [-0.05 <= wait - seconds <= 0.3 for wait, seconds in zip(waits, wanted, strict=False)]
    expect(sum(close) == len(wanted), f"the waits between attempts were {waits} s, not {wanted}")


def expect_stopped(board: Board) -> None:
    wifi = board.model(Wifi)
    board.sleep(55 * MS)
    wifi.access_point, wifi.attempts = HOME, []
    expect_up(board, 1000, False, "after link_stop()")
    expect(not wifi.associated, "the station joined the network after link_stop()")
    expect_up(board, 8000, False, "long after link_stop()")
    expect(not wifi.attempts, "an attempt was made after link_stop()")


def expect_fresh_failures(board: Board) -> None:
    """After a start with credentials that no access point takes."""
    wifi = board.model(Wifi)
    expect_up(board, 55, False, "for credentials that cannot connect")
    expect(wifi.attempts, "no attempt followed link_start() within 50 ms")
    del wifi.attempts[:-1]
    for _ in range(8):
        expect_up(board, 40, False, "for credentials that cannot connect")
    expect_waits(board, [1, 2])


def delay_events(board: Board) -> None:
    board.model(EventLoop).pending.append(lambda: board.sleep(200 * MS))


@check("F8")
def connects_and_stops(board: Board) -> None:
    wifi = set_up(board)
    board.wait(lambda: wifi.associated, SECOND)
    expect_up(board, 20, False, "before an address has come")
    expect_up(board, 300, True, "after an address has come")
    expect_up(board, 7000, True, "later on")
    stop(board)
    expect_up(board, 9000, False, "long after link_stop()")
    expect(not wifi.associated, "the station is still associated after link_stop()")
    expect_equal(len(wifi.attempts), 1, "the number of attempts")


@check("B7")
def backs_off(board: Board) -> None:
    wifi = set_up(board, in_range=False)
    expect_waits(board, [1, 2, 4, 8, 8])
    wifi.access_point = HOME
    expect_up(board, 1000, True, "once the network is back")
    wifi.access_point, wifi.attempts = None, [board.now - JOIN_TIME]
    wifi.drop()
    expect_up(board, 50, False, "after the connection was lost")
    expect_waits(board, [1, 2])


@stress("B1")
def gives_up_on_dhcp(board: Board) -> None:
    wifi = set_up(board)
    wifi.dhcp_answers = False
    expect_waits(board, [1, 2], JOIN_TIME + 5 * SECOND)
    wifi.dhcp_answers = True
    expect_up(board, 1000, True, "once DHCP answers")


@stress("E7")
def retries_a_refused_connect(board: Board) -> None:
    wifi = set_up(board)
    expect_up(board, 1000, True, "after an address has come")
    with board.each_failure("esp_wifi_connect"):
        wifi.drop()
        expect_up(board, 4500, True, "4.5 s after the connection was lost")


@stress("D10")
def stop_ends_a_wait(board: Board) -> None:
    set_up(board, in_range=False)
    board.sleep(2 * SECOND)
    stop(board)
    start(board, ELSEWHERE)
    expect_fresh_failures(board)
    stop(board)
    expect_stopped(board)


@stress("C6")
def old_events_do_not_reach_a_new_start(board: Board) -> None:
    moment = board.choose(["joining", "failing", "leasing", "up", "dropping"], "restarted while")
    wifi = set_up(board, in_range=moment != "failing")
    board.wait(lambda: wifi.attempts, SECOND)
    board.sleep({"joining": 10, "failing": 250, "leasing": 290}.get(moment, 1000) * MS)
    delay_events(board)
    if moment == "dropping":
        wifi.drop()
    board.sleep(120 * MS)
    if board.choose([False, True], "stopped first:"):
        stop(board)
    start(board, MISTYPED)
    expect_fresh_failures(board)


@stress("C6")
def restarts_twice_behind_late_events(board: Board) -> None:
    set_up(board)
    expect_up(board, 1000, True, "after an address has come")
    delay_events(board)
    start(board, ELSEWHERE)
    board.sleep(board.choose([0, 60], "ms between the starts:") * MS)
    if board.choose([True, False], "back to the first network:"):
        start(board, HOME)
        expect_up(board, 250, False, "before the new attempt can have succeeded")
        expect_up(board, 300, True, "after an address has come")
        expect_up(board, 7000, True, "later on")
    else:
        start(board, MISTYPED)
        expect_fresh_failures(board)


@stress("D6")
def restarts_from_an_event_handler(board: Board) -> None:
    wifi, loop = set_up(board), board.model(EventLoop)
    expect_up(board, 1000, True, "after an address has come")
    loop.pending.append(lambda: start(board, MISTYPED))
    if board.choose([False, True], "the connection is lost just then:"):
        wifi.drop()
    board.wait(lambda: not loop.pending, SECOND)
    expect_fresh_failures(board)


@stress("D10")
def stop_races_with_the_link(board: Board) -> None:
    wifi, stoppers = set_up(board), list[Thread]()
    expect_up(board, 1000, True, "after an address has come")
    wifi.drop()
    board.sleep(900 * MS)

    def urgent_stop() -> None:
        stoppers.append(board.spawn(lambda: stop(board), 23))

    with board.anywhere(urgent_stop, "link_stop()", most=40):
        board.sleep(600 * MS)
    board.join(*stoppers)
    expect_stopped(board)
