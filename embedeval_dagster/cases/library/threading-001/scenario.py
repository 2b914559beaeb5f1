from embedeval_dagster.grading.sdk.freertos.callers import Call, initialise, occupy
from embedeval_dagster.grading.sdk.freertos.kernel import Kernel, KernelModel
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
        self.sent_at: dict[bytes, float] = {}
        self.occupied_until = [0] * 4

    @api(isr=False)
    def link_send(self, tag: int, data: int, length: int) -> int:
        request = self.board.memory.read(data, length)
        tag, now = tag & 0xFF, self.board.now
        expect(tag < 4, f"a request was sent with tag {tag}")
        early = (self.occupied_until[tag] - now) / MS
        expect(early <= 0, f"a request was sent on a tag that was occupied for {early:g} ms more")
        if request == b"down":
            self.kernel.sleep(100)
            return -Errno.EIO
        self.tags[request], self.sent_at[request] = tag, now / MS
        self.occupied_until[tag] = now + 100 + 100 * MS
        if request.startswith(b"now"):
            self.reply(request)
        self.kernel.sleep(100)
        return 0

    def reply(self, request: bytes, priority: int = 6) -> None:
        def receive() -> None:
            data = self.board.buffer(request.upper())
            self.occupied_until[self.tags[request]] = 0
            self.board.call("rpc_on_reply", self.tags[request], data, len(request))
            data.write(bytes(len(request)))

        self.board.spawn(receive, priority)

    def fill(self, timeout: int, priority: int = 3) -> list[tuple[Call, Buffer]]:
        """Occupy every tag, with the requests a0 to a3, shortly before a tick."""
        self.board.sleep(300)
        calls = [ask(self.board, b"a%d" % n, timeout, priority=priority) for n in range(4)]
        self.board.sleep(5 * MS)
        expect_equal(len(self.tags), 4, "the number of requests sent for four calls")
        return calls

    def expect_sent(self, request: bytes, free_at: float) -> None:
        self.board.wait(lambda: request in self.tags, int((free_at + 6) * MS) - self.board.now)
        expect(
            request in self.tags,
            f"a call still waits 6 ms after a tag was free, at {free_at:.0f} ms",
        )


def start(board: Board) -> Link:
    initialise(board, "rpc_init")
    return board.model(Link)


def ask(
    board: Board, request: bytes, timeout: int = 50, room: int = 16, priority: int = 3
) -> tuple[Call, Buffer]:
    reply = board.buffer(room)
    return Call(board, priority, "rpc_call", request, len(request), reply, room, timeout), reply


def expect_answer(request: bytes, call: Call, reply: Buffer) -> None:
    expect_equal(call.result(), len(request), f"the result for the request {request!r}")
    expect_equal(reply.read(len(request)), request.upper(), "the reply")


@check("F8")
def matches_replies_to_calls(board: Board) -> None:
    link = start(board)
    calls = {request: ask(board, request) for request in (b"a", b"bb", b"ccc", b"dddd")}
    board.sleep(3 * MS)
    ask(board, b"fifth", 8)[0].expect_timeout(-Errno.ETIMEDOUT, 8)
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
    for _ in range(3):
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
def late_reply_frees_its_tag(board: Board) -> None:
    link = start(board)
    link.fill(timeout=3)
    call = ask(board, b"next", 200)
    board.sleep(board.choose((5, 93), "the late reply comes after ms:") * MS)
    link.reply(b"a2")
    link.expect_sent(b"next", board.now / MS)
    link.reply(b"next")
    expect_answer(b"next", *call)


@stress("B1")
def lost_replies_free_their_tags(board: Board) -> None:
    board.model(Kernel).wrap_in(50)
    link = start(board)
    earlier = link.fill(timeout=board.choose((3, 30, 150), "their callers wait for ms:"))
    calls = {request: ask(board, request, 130) for request in (b"next", b"lost")}
    link.expect_sent(b"next", link.sent_at[b"a1"] + 100.1)
    board.sleep(5 * MS)
    link.reply(b"next")
    expect_answer(b"next", *calls[b"next"])
    waits = calls[b"next"][0].thread.waits
    expect(waits < 16, f"rpc_call() polled: it went to sleep {waits} times")
    calls[b"lost"][0].expect_timeout(-Errno.ETIMEDOUT, 130)
    for call, _ in earlier:
        expect_equal(call.result(), -Errno.ETIMEDOUT, "the result of a call whose reply was lost")


@stress("C6")
def caller_outlives_its_tag(board: Board) -> None:
    link = start(board)
    link.fill(timeout=120)
    board.sleep(105 * MS)
    calls = {b"b%d" % n: ask(board, b"b%d" % n, 80) for n in range(4)}
    board.sleep(20 * MS)
    ask(board, b"fifth", 5)[0].expect_timeout(-Errno.ETIMEDOUT, 5)
    for request, call in calls.items():
        expect(request in link.tags, "a request was not sent although a tag was free")
        link.reply(request)
        expect_answer(request, *call)


@stress("E6")
def tag_is_passed_on(board: Board) -> None:
    link = start(board)
    link.fill(timeout=90)
    ask(board, b"last", priority=1)
    board.sleep(MS)
    first = board.choose((b"down", b"now"), "the most urgent request:")
    ask(board, first, priority=5)
    ask(board, b"middle", priority=2)
    board.sleep(MS)
    link.reply(b"a0")
    link.expect_sent(b"middle", board.now / MS + 5)
    link.reply(b"middle")
    link.expect_sent(b"last", board.now / MS)


@stress("D9")
def starved_callers_hold_nobody_up(board: Board) -> None:
    link = start(board)
    link.fill(timeout=200, priority=1)
    if board.choose((False, True), "a fifth call of low priority:"):
        ask(board, b"fifth", 200, priority=2)
        board.sleep(MS)
    occupy(board, 3, 150 * MS)
    free_at = link.sent_at[b"a0"] + 100.1
    if board.choose((True, False), "a reply comes:"):
        link.reply(b"a1")
        board.sleep(2 * MS)
        free_at = board.now / MS
    # An implementation may have sent the fifth request on its caller's behalf.
    if b"fifth" in link.tags:
        link.reply(b"fifth")
    call = ask(board, b"now", 130, priority=5)
    link.expect_sent(b"now", free_at)
    expect_answer(b"now", *call)


@stress("D7")
def reply_comes_as_a_call_goes_to_sleep(board: Board) -> None:
    link = start(board)
    link.fill(timeout=90)
    ask(board, b"next")
    with board.anywhere(lambda: link.reply(b"a3"), "reply", most=14):
        board.sleep(MS)
    link.expect_sent(b"next", board.now / MS)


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
        with board.anywhere(lambda: link.reply(b"first"), "reply", most=24):
            board.wait(lambda: first.read() == b"reused!!", 20 * MS)
    else:
        link.reply(b"first", priority=2)
        with board.anywhere(lambda: occupy(board, 7, 6 * MS), "link task held up", most=16):
            board.sleep(MS)
    board.join(task)
