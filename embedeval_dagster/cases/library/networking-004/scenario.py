from embedeval_dagster.grading.sdk.zephyr.sockets import SOCKET, Network, Socket, endpoint
from embedeval_dagster.scenario import MS, Board, Errno, check, expect, expect_equal, stress

ADDRESS = endpoint("192.0.2.4", 3737)
STRANGERS = endpoint("192.0.2.5", 3737), endpoint("192.0.2.4", 3738)
TIME, UNTOUCHED, WRONG = 0xE1020304, 77, bytes(4)


class Server(Network):
    lost, noisy, stale = 0, False, bytes(8)

    def setup(self) -> None:
        super().setup()
        self.requests: list[tuple[int, bytes]] = []

    def on_data(self, socket: Socket, data: bytes, to: bytes) -> None:
        expect_equal((len(data), to), (8, ADDRESS), "the request's size and destination")
        self.requests.append((self.board.now, data))
        strays = [(data + WRONG, stranger) for stranger in STRANGERS]
        bodies = b"", data, data + WRONG + b"x", data + bytes(300), self.stale + WRONG
        strays += [(body, ADDRESS) for body in bodies]
        arrivals = strays if self.noisy else []
        if len(self.requests) > self.lost:
            arrivals.append((data + TIME.to_bytes(4), ADDRESS))
        for index in range(len(arrivals)):
            self.board.clock.after((index + 1) * 100 * MS, lambda: socket.deliver(*arrivals.pop(0)))


def query(board: Board) -> tuple[int, int]:
    out = board.buffer(UNTOUCHED.to_bytes(4, "little"))
    result = board.call("time_query", ADDRESS, out)
    board.ledger.expect_empty(SOCKET)
    return result, out.value()


@check("F8")
def asks_again(board: Board) -> None:
    server = board.model(Server)
    server.lost = board.choose([0, 2], "requests lost:")
    expect_equal(query(board), (0, TIME), "the result and time")
    expect_equal(len(server.requests), server.lost + 1, "the number of requests")


@stress("E4")
def takes_only_the_reply(board: Board) -> None:
    query(board)
    token = board.model(Server).requests[0][1]
    board.reboot()
    server = board.model(Server)
    server.noisy, server.stale = True, token
    expect_equal(query(board), (0, TIME), "among stray datagrams, the result and time")


@stress("B1")
def keeps_its_schedule(board: Board) -> None:
    server = board.model(Server)
    server.lost, server.noisy = 9, board.choose([False, True], "stray datagrams:")
    expect_equal(query(board), (-Errno.ETIMEDOUT, UNTOUCHED), "the result and time")
    expect_equal(len(server.requests), 3, "the number of requests")
    times = [at for at, _ in server.requests] + [board.now]
    gaps = [(times[index + 1] - times[index]) // MS for index in range(3)]
    expect(all(900 <= gap <= 1100 for gap in gaps), f"the waits were {gaps} ms")


@stress("E1")
def reports_a_lack_of_sockets(board: Board) -> None:
    with board.each_failure("socket"):
        result, seconds = query(board)
    expect(result <= 0 and seconds == (UNTOUCHED if result else TIME), f"it returned {result}")
