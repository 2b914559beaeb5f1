from embedeval_dagster.grading.sdk.zephyr.uart import Uart
from embedeval_dagster.grading.sdk.zephyr.uart_async import AsyncUart
from embedeval_dagster.scenario import MS, Board, Errno, Model, check, expect, expect_equal, stress

PAUSE = 5800


class Controller(Model):
    """It answers a whole request with the pieces that it has been given, each after a pause."""

    eager = True

    def setup(self) -> None:
        self.uart, self.driver = self.board.model(Uart), self.board.model(AsyncUart)
        self.driver.peer, self.driver.stop_time = self.answer, 950
        self.request = b""
        self.pieces: list[tuple[int, bytes]] = []
        self.damaged: int | None = None
        self.called_at = self.done_at = self.calls = 0

    def answer(self, received: bytes) -> None:
        if received == self.request:
            self.done_at = max(self.done_at, self.board.now)
            for pause, piece in self.pieces:
                delay = self.done_at + pause - self.board.now
                self.done_at = self.board.now + self.uart.feed(piece, self.damaged, delay)
                self.damaged = None

    def transact(self, *pieces: tuple[int, bytes], capacity: int = 63) -> int | bytes:
        board = self.board
        if not self.calls:
            expect_equal(board.call("link_init"), 0, "the result of link_init")
        self.calls, self.called_at = self.calls + 1, board.now
        self.request, self.pieces = b"request %d" % self.calls, list(pieces)
        request, self.reply = board.buffer(self.request), board.buffer(capacity, align=1)
        result = board.call(
            "link_transact", request, request.size, self.reply, capacity, within=60 * MS
        )
        payload = self.reply.read(result)
        request.write(bytes(request.size))
        self.reply.write(bytes(capacity))
        return result if result < 0 else payload

    def hold_request(self, duration: int) -> None:
        self.driver.clear_to_send = False
        self.board.clock.after(duration, lambda: setattr(self.driver, "clear_to_send", True))

    def expect_reply(self, payload: bytes = b"next", capacity: int = 63) -> None:
        result = self.transact((0, framed(payload)), capacity=capacity)
        expect_equal(result, payload, f"the outcome of call {self.calls}")
        expect(self.board.now - self.done_at <= 5.5 * MS, "it returned over 5 ms after the reply")


def framed(payload: bytes) -> bytes:
    return bytes([len(payload)]) + payload


@check("F3")
def exchanges_back_to_back(board: Board) -> None:
    for payload in (b"first", b"", bytes(range(63)), b"x"):
        board.model(Controller).expect_reply(payload)


@check("E5")
def joins_reply_with_pauses(board: Board) -> None:
    result = board.model(Controller).transact((MS, b"\x06"), (PAUSE, b"abc"), (PAUSE, b"def"))
    expect_equal(result, b"abcdef", "the outcome")


@check("C1")
def respects_capacity(board: Board) -> None:
    controller = board.model(Controller)
    controller.expect_reply(b"12345", capacity=5)
    result = controller.transact((0, framed(b"123456")), capacity=5)
    expect_equal(result, -Errno.EMSGSIZE, "the outcome for 6 bytes and room for 5")
    controller.expect_reply()


@stress("B1")
def times_out_and_goes_on(board: Board) -> None:
    controller = board.model(Controller)
    expect_equal(controller.transact(), -Errno.ETIMEDOUT, "the outcome")
    waited = board.now - controller.called_at
    expect(48.5 * MS <= waited <= 58 * MS, f"it gave up after {waited} us, not 50 ms")
    controller.expect_reply()


@stress("A5")
def held_request_is_withdrawn(board: Board) -> None:
    controller = board.model(Controller)
    board.clock.after(400, lambda: setattr(controller.driver, "clear_to_send", False))
    expect_equal(controller.transact(), -Errno.ETIMEDOUT, "the outcome while CTS is off")
    controller.driver.clear_to_send = True
    board.sleep(board.choose([0, 5 * MS], "next call after us:"))
    controller.expect_reply()
    sent = bytes(controller.uart.sent)
    expect(len(sent) <= 4 + len(controller.request), f"the controller received {sent!r}")


@stress("C6")
def late_reply_is_ignored(board: Board) -> None:
    controller = board.model(Controller)
    controller.expect_reply()
    controller.hold_request(board.choose([*range(43_600, 46_000, 400), 48 * MS], "CTS after us:"))
    result = controller.transact((4 * MS, framed(b"late")))
    expect(result in (b"late", -Errno.ETIMEDOUT), f"the outcome was {result!r}")
    board.sleep(max(0, controller.done_at - board.now))
    expect(not any(controller.reply.read()), "the caller's buffer was written after the return")
    controller.expect_reply()


@stress("E7")
def recovers_from_line_error(board: Board) -> None:
    controller = board.model(Controller)
    controller.damaged = board.choose([0, 2], "framing error in byte")
    result = controller.transact((0, framed(b"abc")))
    expect_equal(result, -Errno.EIO, "the outcome after a line error")
    controller.expect_reply()


@stress("E1")
def recovers_from_refused_transmission(board: Board) -> None:
    controller = board.model(Controller)
    controller.expect_reply()
    with board.each_failure("uart_tx") as failures:
        result = controller.transact((0, framed(b"ok")))
    expect(result == b"ok" or (failures.struck and result == -Errno.EIO), f"it gave {result!r}")
    controller.expect_reply()


@stress("C6")
def late_reply_reaches_into_next_call(board: Board) -> None:
    controller = board.model(Controller)
    held = board.choose([41 * MS, 48 * MS], "CTS after us:")
    burst = board.choose([2, 58], "bytes without a pause:")
    controller.expect_reply()
    controller.hold_request(held)
    reply = framed(bytes([3] * (burst + 4)))
    result = controller.transact((PAUSE, reply[:burst]), (PAUSE, reply[burst:]))
    expect_equal(result, -Errno.ETIMEDOUT, "the outcome of the late exchange")
    controller.expect_reply()


@stress("E7")
def damaged_reply_goes_on(board: Board) -> None:
    controller = board.model(Controller)
    burst = board.choose([2, 56], "bytes without a pause:")
    controller.damaged = board.choose([0, 3], "framing error in byte")
    head = bytes([burst + 5, 3, 3, 3])
    result = controller.transact((0, head), (PAUSE, bytes([3] * burst)), (PAUSE, b"\x01\x01"))
    expect_equal(result, -Errno.EIO, "the outcome after a line error")
    controller.expect_reply()
