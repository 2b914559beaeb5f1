from itertools import pairwise

from embedeval_dagster.grading.sdk.zephyr.sockets import SOCKET, Network, Socket, endpoint
from embedeval_dagster.scenario import MS, SECOND, Board, Errno, check, expect, expect_equal, stress

ADDRESS, ROUND_TRIP = endpoint("192.0.2.9", 8883), 100 * MS


class Server(Network):
    refusals = 0

    def setup(self) -> None:
        super().setup()
        self.attempts: list[int] = []

    def on_connect(self, socket: Socket) -> None:
        self.attempts.append(self.board.now)
        accepts = len(self.attempts) > self.refusals and socket.peer == ADDRESS
        outcome = ("connected", True) if accepts else ("error", Errno.ECONNREFUSED)
        self.board.clock.after(ROUND_TRIP, lambda: setattr(socket, *outcome))


def connect(board: Board) -> int:
    return board.call("uplink_connect", ADDRESS, within=3000 * SECOND)


def connects(board: Board, refusals: int) -> list[float]:
    """Gives the pauses in seconds."""
    server, began = board.model(Server), board.now
    server.attempts, server.refusals = [], refusals
    number = connect(board)
    expect(number in server.sockets and server.sockets[number].connected, f"it returned {number}")
    server.close(number)
    board.ledger.expect_empty(SOCKET)
    times = [began - ROUND_TRIP, *server.attempts]
    return [(later - earlier - ROUND_TRIP) / SECOND for earlier, later in pairwise(times)]


@check("B7")
def backs_off(board: Board) -> None:
    for refusals in (2, 36, 1):
        first, *pauses = connects(board, refusals)
        expect(first < 0.1, f"the first attempt came after {first} s")
        for index, pause in enumerate(pauses):
            limit = min(2**index, 60)
            expect(0.45 * limit <= pause <= 1.1 * limit, f"pause {index + 1} was {pause} s")
        capped = pauses[6:]
        expect(not capped or max(capped) - min(capped) > 3, "the fleet would retry in step")


@stress("E1")
def outlasts_a_lack_of_sockets(board: Board) -> None:
    with board.each_failure("socket"):
        connects(board, 1)


@stress("E2")
def can_be_cancelled(board: Board) -> None:
    moment, refusals = board.choose([(50, 0), (50, 9), (5000, 9)], "ms and refusals:")
    board.model(Server).refusals = refusals
    caller = board.spawn(lambda: connect(board))
    board.sleep(moment * MS)
    board.call("uplink_cancel", within=10 * MS)
    expect(board.wait(lambda: caller.finished, 2 * ROUND_TRIP), "the call went on after a cancel")
    expect_equal(caller.result, -Errno.ECANCELED, "the result")
    board.ledger.expect_empty(SOCKET)
    connects(board, 1)


@stress("C6")
def an_idle_cancel_is_forgotten(board: Board) -> None:
    board.call("uplink_cancel")
    expect(connects(board, 1)[1] >= 0.45, "an earlier cancel cut the pause short")
