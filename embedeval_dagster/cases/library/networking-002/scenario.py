from collections import defaultdict

from embedeval_dagster.grading.sdk.zephyr.sockets import SOCKET, Network, Socket, endpoint
from embedeval_dagster.scenario import MS, SECOND, Board, Errno, check, expect, expect_equal, stress

ADDRESS = endpoint("192.0.2.7", 5020)


class Server(Network):
    """Replies with the request reversed, in pieces of `step` bytes that are `pace` apart."""

    reachable, hangs_up = True, False
    handshake, window, step, pace = MS, 2000, 2000, MS

    def setup(self) -> None:
        super().setup()
        self.streams: dict[Socket, bytes] = {}
        self.requests: list[bytes] = []
        self.busy_until: dict[Socket, int] = defaultdict(int)

    def on_connect(self, socket: Socket) -> None:
        self.streams[socket], socket.room = b"", self.window
        if self.reachable and socket.peer == ADDRESS:
            self.board.clock.after(self.handshake, lambda: setattr(socket, "connected", True))

    def on_data(self, socket: Socket, data: bytes, to: bytes) -> None:
        if socket.ended:
            socket.error = Errno.ECONNRESET
            return
        self.board.clock.after(MS, lambda: setattr(socket, "room", self.window))
        stream = self.streams[socket] + data
        while len(stream) >= (end := 2 + int.from_bytes(stream[:2])):
            self.requests.append(stream[2:end])
            self.answer(socket, stream[:2] + stream[2:end][::-1])
            stream = stream[end:]
        self.streams[socket] = stream

    def answer(self, socket: Socket, reply: bytes) -> None:
        if self.hangs_up:
            socket.ended = True
            return
        pieces = [reply[at : at + self.step] for at in range(0, len(reply), self.step)]
        delay = max(0, self.busy_until[socket] - self.board.now)
        for _ in range(len(pieces)):
            delay += self.pace
            self.board.clock.after(delay, lambda: socket.deliver(pieces.pop(0)))
        self.busy_until[socket] = self.board.now + delay


def start(board: Board) -> Server:
    address = board.buffer(ADDRESS)
    board.call("rpc_init", address)
    return board.model(Server)


def call(board: Board, request: bytes, room: int | None = None, timeout: int = 500) -> bytes | int:
    out = board.buffer(len(request) if room is None else room)
    arguments = request, len(request), out, out.size, timeout
    result = board.call("rpc_call", *arguments, within=20 * SECOND)
    return out.read(result) if 0 <= result <= out.size else result


def heal(board: Board) -> None:
    server = board.model(Server)
    for name in ("reachable", "hangs_up", "handshake", "window", "step", "pace"):
        vars(server).pop(name, None)
    for socket in server.streams:
        socket.connected, socket.room = not socket.error, server.window


def recovers(board: Board) -> None:
    heal(board)
    expect_equal(call(board, b"next", timeout=4000), b"txen", "the reply to the next call")
    expect(board.ledger.count(SOCKET) <= 1, "a socket was left open")


@check("E5")
def copes_with_small_pieces(board: Board) -> None:
    server = start(board)
    for server.window, server.step, size in ((1, 1, 5), (7, 3, 0), (300, 500, 1024)):
        request = bytes(index % 251 for index in range(size))
        expect_equal(call(board, request), request[::-1], f"the reply to {size} bytes")
    expect_equal(len(server.streams), 1, "the number of connections")


@check("C1")
def refuses_a_long_reply(board: Board) -> None:
    start(board)
    expect_equal(call(board, b"too long", room=7), -Errno.EMSGSIZE, "the result")
    recovers(board)


@stress("B1")
def keeps_one_deadline(board: Board) -> None:
    server = start(board)
    troubles: list[dict[str, int]] = [
        {"reachable": False},
        {"window": 0},
        {"pace": 600 * MS},
        {"step": 1, "pace": 200 * MS},
        {"handshake": 400 * MS, "pace": 300 * MS},
    ]
    vars(server).update(board.choose(troubles, "server:"))
    began = board.now
    expect_equal(call(board, b"slow"), -Errno.ETIMEDOUT, "the result")
    took = (board.now - began) // MS
    expect(450 <= took <= 550, f"a call with a timeout of 500 ms took {took} ms")
    recovers(board)


@stress("E7")
def reconnects_without_repeating(board: Board) -> None:
    server = start(board)
    call(board, b"first")
    for socket in server.streams:
        socket.ended = True
    board.sleep(SECOND)
    recovers(board)
    server.hangs_up = True
    result = call(board, b"move")
    expect(isinstance(result, int) and result < 0, "a call without a reply succeeded")
    recovers(board)
    expect_equal(server.requests.count(b"move"), 1, "the number of times that a request arrived")


@stress("E7")
def keeps_the_connection_in_step(board: Board) -> None:
    server = start(board)
    troubles: list[tuple[str, dict[str, int], int]] = [
        ("a late reply", {"pace": 700 * MS}, 6),
        ("half a header", {"step": 1, "pace": 300 * MS}, 2),
        ("half a reply", {"step": 3, "pace": 200 * MS}, 9),
        ("a long reply", {}, 300),
        ("half of a long reply", {"step": 150, "pace": 350 * MS}, 300),
        ("a shut window", {"window": 0}, 6),
    ]
    recovers(board)
    for then in ("the next call", "the same again", "an idle close"):
        for name, trouble, size in troubles:
            board.sleep(10 * MS)
            vars(server).update(trouble)
            *_, socket = server.streams
            socket.room = server.window
            for _ in range(2 if then == "the same again" else 1):
                result = call(board, bytes(index % 7 for index in range(size)), room=9)
                wanted = [-Errno.ETIMEDOUT] * bool(trouble) + [-Errno.EMSGSIZE] * (size > 9)
                expect(result in wanted, f"{name} gave the result {result!r}")
            heal(board)
            expect(not socket.closed, f"a usable connection was closed after {name}")
            if then == "an idle close":
                board.sleep(3 * SECOND)
                socket.ended = True
                board.sleep(SECOND)
            reply = call(board, b"next", timeout=4000)
            expect_equal(reply, b"txen", f"after {name} and {then}, the reply")
            expect(
                socket.ended or not socket.closed, f"the call after {name} closed the connection"
            )


@stress("E5")
def abandons_half_a_request(board: Board) -> None:
    server = start(board)
    for room in (1, 2, 5):
        recovers(board)
        board.sleep(10 * MS)
        *_, socket = server.streams
        server.window, socket.room = 0, room
        expect_equal(call(board, b"move"), -Errno.ETIMEDOUT, "the result")
    recovers(board)
    expect_equal(set(server.requests), {b"next"}, "what the server took for requests")
