from collections.abc import Callable

from embedeval_dagster.grading.sdk.zephyr.threads import spawn
from embedeval_dagster.grading.sdk.zephyr.work import WorkQueues
from embedeval_dagster.scenario import (
    I32,
    MS,
    Board,
    Errno,
    Model,
    Mutex,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

FRAMES, LATE = (b"first", b"and the second"), -Errno.ETIMEDOUT
ABORTED, SETTLED = -Errno.ECANCELED, -Errno.ENOENT


class Radio(Model):
    """The first frame's arq_on_done() sends the second, which nobody acknowledges."""

    def setup(self) -> None:
        self.sent: list[int] = []
        self.results: list[int] = []
        self.busy, self.quiet_since = False, 0
        self.application = Mutex(self.board, recursive=True)
        # Frames that have been accepted, and that must no longer be on the air.
        self.accepted = self.silenced = 0
        self.after_first: Callable[[], object] = self.send_second

    @api(isr=False)
    def radio_tx(self, number: int, data: int, length: int) -> None:
        board = self.board
        expect(not self.busy, "radio_tx() was entered twice at once")
        expect(number < 2, f"a frame was transmitted with the number {number}")
        expect(number >= self.silenced, "a frame was transmitted after arq_abort() had returned")
        if number in self.sent:
            self._expect_full_wait("a frame was transmitted again")
        self.busy = True
        self.sent.append(number)
        board.sleep(3 * MS)
        expect_equal(board.memory.read(data, length), FRAMES[number], f"frame {number} on the air")
        self.busy, self.quiet_since = False, board.now

    @api(isr=False)
    def arq_on_done(self, result: I32) -> None:
        if result == LATE:
            self._expect_full_wait("a frame was given up")
        self.results.append(result)
        first = len(self.results) == 1
        self.application.lock(None)
        if first:
            self.after_first()
        self.application.unlock()

    def send_second(self) -> None:
        expect_equal(self.send(1), 0, "the result of arq_send() in arq_on_done()")

    def abort(self) -> int:
        accepted = self.accepted
        result = self.board.call("arq_abort", within=100 * MS)
        on_air = self.busy and self.sent[-1] < accepted
        expect(not on_air, f"arq_abort() returned {result} while the frame was still on the air")
        self.silenced = max(self.silenced, accepted)
        return result

    def _expect_full_wait(self, what: str) -> None:
        waited = (self.board.now - self.quiet_since) / MS
        expect(not self.busy and waited > 18.9, f"{what} only {waited:.1f} ms after radio_tx()")

    def send(self, number: int) -> int:
        data = self.board.buffer(FRAMES[number])
        result = self.board.call("arq_send", data, data.size)
        data.write(bytes(data.size))
        self.accepted += result == 0
        return result

    def acknowledge(self, number: int = 0) -> None:
        self.board.interrupt(lambda: self.board.invoke("arq_on_ack", number))

    def await_transmission(self, count: int) -> None:
        ended = self.board.wait(lambda: len(self.sent) >= count and not self.busy, 100 * MS)
        expect(ended, f"transmission {count} never came")

    def finish(self, results: list[int], transmissions: list[int]) -> None:
        self.board.sleep(180 * MS)
        right = self.results in [[result, LATE] for result in results]
        expect(right, f"two frames, the second never acknowledged, ended with {self.results}")
        counts = self.sent.count(0), self.sent.count(1)
        expect(counts[0] in transmissions and counts[1] == 3, f"they were sent {counts} times")


def start(board: Board) -> Radio:
    radio = board.model(Radio)
    expect_equal(radio.send(0), 0, "the result of arq_send()")
    expect(board.now < 2 * MS, "arq_send() waited for the radio")
    return radio


@check("F8")
def gives_up_after_three_transmissions(board: Board) -> None:
    radio = start(board)
    expect_equal(radio.send(1), -Errno.EBUSY, "the result while a frame is unfinished")
    radio.acknowledge(255)
    board.sleep(76 * MS)
    expect_equal(radio.results, [LATE], "the list of results after 76 ms")
    radio.finish([LATE], [3])


@check("C6")
def acknowledgement_comes_twice(board: Board) -> None:
    radio = start(board)
    board.sleep(board.choose([1, 10], "ms to the first:") * MS)
    radio.acknowledge()
    board.sleep(MS)
    radio.acknowledge()
    board.sleep(5 * MS)
    expect_equal(radio.results, [0], "the list of results 6 ms after the acknowledgement")
    radio.acknowledge()
    radio.finish([0], [1])


@stress("D10")
def acknowledgement_and_timeout_queue_up(board: Board) -> None:
    radio, count = start(board), board.choose([1, 3], "transmission")
    radio.await_transmission(count)
    board.sleep(15 * MS)
    board.model(WorkQueues).run_soon(lambda: board.sleep(10 * MS))
    delay = board.choose([2, 7], "acknowledged after 15 ms and")
    board.sleep(delay * MS)
    radio.acknowledge()
    if delay == 2:
        radio.finish([0], [count])
    else:
        radio.finish([0] if count == 1 else [0, LATE], [count, min(count + 1, 3)])


@stress("D7")
def acknowledgement_as_a_transmission_ends(board: Board) -> None:
    radio = start(board)
    board.sleep(2 * MS)
    with board.anywhere(radio.acknowledge, most=14):
        board.sleep(3 * MS)
    board.sleep(5 * MS)
    expect_equal(radio.results, [0], "the list of results 5 ms after the acknowledgement")
    radio.finish([0], [1])


@stress("D10")
def acknowledgement_races_the_timeout(board: Board) -> None:
    radio, count = start(board), board.choose([1, 3], "transmission")
    radio.await_transmission(count)
    with board.anywhere(radio.acknowledge, most=14):
        board.sleep(22 * MS)
    radio.finish([0] if count == 1 else [0, LATE], [count, min(count + 1, 3)])


@stress("D6")
def abort_in_every_state(board: Board) -> None:
    radio, results = start(board), []
    delay, acknowledged = board.choose(
        [(0, False), (1, False), (1, True), (10, False), (24, False), (24, True), (60, False)],
        "(ms to the abort, acknowledged before)",
    )
    caller = board.choose(["a thread", "a thread with the mutex", "a work handler"], "from")
    radio.after_first = lambda: None

    def abort_twice() -> None:
        if acknowledged:
            radio.acknowledge()
        if "mutex" in caller:
            radio.application.lock(None)
        results.append(radio.abort())
        radio.acknowledge()
        results.append(radio.abort())
        if "mutex" in caller:
            radio.application.unlock()

    if delay:
        board.sleep(delay * MS)
    if "thread" in caller:
        spawn(board, abort_twice, 2)
    else:
        board.model(WorkQueues).run_soon(abort_twice)
    expect(board.wait(lambda: len(results) == 2, 150 * MS), "arq_abort() never returned")
    board.sleep(5 * MS)
    expect_equal(results, [SETTLED if acknowledged else 0, SETTLED], "what two aborts returned")
    expect_equal(radio.results, [0 if acknowledged else ABORTED], "the list of results")
    expect_equal(radio.send(1), 0, "the result of the next arq_send()")
    radio.finish(radio.results[:1], [0, 1, 2, 3])


@stress("D6")
def callback_sends_and_aborts(board: Board) -> None:
    radio, results = start(board), []

    def send_and_abort() -> None:
        results.append(radio.abort())
        radio.send_second()
        results.append(radio.abort())

    radio.after_first = send_and_abort
    board.sleep(board.choose([1, 10], "ms to the acknowledgement:") * MS)
    radio.acknowledge()
    board.sleep(120 * MS)
    expect_equal(results, [SETTLED, 0], "what aborts in arq_on_done(), around a send, returned")
    expect_equal(radio.results, [0, ABORTED], "the list of results")


@stress("D10")
def abort_races_the_timeout(board: Board) -> None:
    radio, count = start(board), board.choose([1, 3], "transmission")
    radio.after_first, aborters = lambda: None, []
    radio.await_transmission(count)
    with board.anywhere(lambda: aborters.append(spawn(board, radio.abort, -2)), "abort", most=12):
        board.sleep(22 * MS)
    (result,) = board.join(*aborters)
    board.sleep(30 * MS)
    wanted = LATE if result and count == 3 else ABORTED
    expect_equal(radio.results, [wanted], f"after arq_abort() gave {result}, the list of results")
