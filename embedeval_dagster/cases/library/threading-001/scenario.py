from embedeval_dagster.grading.sdk.freertos.callers import Call, initialise, occupy
from embedeval_dagster.grading.sdk.freertos.kernel import KernelModel
from embedeval_dagster.grading.sdk.freertos.notifications import Notifications
from embedeval_dagster.grading.sdk.freertos.tasks import Tasks
from embedeval_dagster.scenario import (
    MS,
    Board,
    Buffer,
    Errno,
    api,
    check,
    expect,
    expect_equal,
    stress,
)


class Link(KernelModel):
    """Each reply is its request in capitals. Requests that start with "now" get it at once."""

    def setup(self) -> None:
        self.tags: dict[bytes, int] = {}

    @api(isr=False)
    def link_send(self, tag: int, data: int, length: int) -> int:
        request = self.board.memory.read(data, length)
        if request == b"down":
            return -Errno.EIO
        self.tags[request] = tag & 0xFF
        if request.startswith(b"now"):
            self.reply(request)
        self.kernel.sleep(100)
        return 0

    def reply(self, request: bytes, priority: int = 6) -> None:
        def receive() -> None:
            data = self.board.buffer(request.upper())
            self.board.call("rpc_on_reply", self.tags[request], data, len(request))
            data.write(bytes(len(request)))

        self.board.spawn(receive, priority)


def start(board: Board) -> Link:
    initialise(board, "rpc_init")
    return board.model(Link)


def ask(board: Board, request: bytes, timeout: int = 50, room: int = 16) -> tuple[Call, Buffer]:
    reply = board.buffer(room)
    return Call(board, 3, "rpc_call", request, len(request), reply, room, timeout), reply


def expect_answer(request: bytes, call: Call, reply: Buffer) -> None:
    expect_equal(call.result(), len(request), f"the result for the request {request!r}")
    expect_equal(reply.read(len(request)), request.upper(), "the reply")


@check("F8")
def matches_replies_to_calls(board: Board) -> None:
    link = start(board)
    calls = {request: ask(board, request) for request in (b"a", b"bb", b"ccc", b"dddd")}
    board.sleep(3 * MS)
    expect_equal(ask(board, b"fifth")[0].result(), -Errno.EBUSY, "the result of a fifth call")
    for request in (b"ccc", b"a", b"dddd", b"bb"):
        expect(request in link.tags, "a request was not sent while others were in progress")
        link.reply(request)
        expect_answer(request, *calls[request])


@check("C1")
def refuses_long_replies(board: Board) -> None:
    start(board)
    expect_equal(ask(board, b"now 5", room=4)[0].result(), -Errno.EMSGSIZE, "the result")
    expect_answer(b"now 5", *ask(board, b"now 5", room=5))


@stress("E2")
def survives_a_dead_link(board: Board) -> None:
    start(board)
    for _ in range(5):
        expect_equal(ask(board, b"down")[0].result(), -Errno.EIO, "the result")
        ask(board, b"lost", 5)[0].expect_timeout(-Errno.ETIMEDOUT, 5)
    expect_answer(b"now", *ask(board, b"now"))


@stress("D7")
def leaves_the_callers_notification_alone(board: Board) -> None:
    start(board)
    notifications = board.model(Notifications)
    call, _ = ask(board, b"lost", 10)
    notifications.give(board.model(Tasks).handle_of(call.thread))
    call.expect_timeout(-Errno.ETIMEDOUT, 10)
    kept = notifications.clear_bits(board.model(Tasks).handle_of(call.thread), 0)
    expect_equal(kept, 1, "the value of the caller's own notification")


@stress("C6")
def ignores_late_replies(board: Board) -> None:
    link = start(board)
    ask(board, b"slow", 5)[0].result()
    for number in range(board.choose((0, 3, 15), "calls in between:")):
        expect_answer(b"now %d" % number, *ask(board, b"now %d" % number))
    second = ask(board, b"second")
    for request in (b"slow", b"second"):
        board.sleep(2 * MS)
        link.reply(request)
    expect_answer(b"second", *second)


@stress("C6")
def keeps_a_waiting_tag_reserved(board: Board) -> None:
    start(board)
    patient, _ = ask(board, b"lost", 1500)

    def chatter() -> None:
        request, reply = board.buffer(b"now"), board.buffer(4)
        for _ in range(258):
            result = board.call("rpc_call", request, 3, reply, 4, 20)
            expect(not patient.ended, "a call was ended by the reply to a much later one")
            expect_equal(result, 3, "the result of a call made while an old one still waits")

    board.join(board.spawn(chatter, 2))


@stress("D10")
def reply_races_with_timeout(board: Board) -> None:
    link = start(board)
    first, second = board.buffer(8), board.buffer(8)

    def caller() -> None:
        result = board.call("rpc_call", b"first", 5, first, 8, 5)
        answered = result == 5 and first.read(5) == b"FIRST"
        expect(answered or result == -Errno.ETIMEDOUT, f"it gave {result} and {first.read()!r}")
        first.write(b"reused!!")
        began = board.now
        result = board.call("rpc_call", b"next", 4, second, 8, 10)
        expect_equal(result, -Errno.ETIMEDOUT, "the result of the next call, which had no reply,")
        expect(board.now - began >= 8900, "the next call gave up before its time")
        expect(first.read() == b"reused!!", "a reply was written to a call that had returned")

    task = board.spawn(caller, 3)
    board.sleep(2 * MS)
    if board.choose((True, False)):
        with board.anywhere(lambda: link.reply(b"first"), "reply", most=40):
            board.wait(lambda: first.read() == b"reused!!", 20 * MS)
    else:
        link.reply(b"first", priority=2)
        with board.anywhere(lambda: occupy(board, 7, 6 * MS), "link task held up", most=25):
            board.sleep(MS)
    board.join(task)
