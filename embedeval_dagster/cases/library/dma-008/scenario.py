from random import Random

from embedeval_dagster.grading.sdk.freertos.callers import Call, initialise
from embedeval_dagster.scenario import (
    MS,
    Board,
    Errno,
    Model,
    Timer,
    api,
    check,
    expect,
    expect_equal,
    stress,
)


class Uart(Model):
    """A transfer takes 2 ms, unless CTS is low."""

    def setup(self) -> None:
        self.wire = b""
        self.transfer: tuple[int, int] | None = None
        self.progress = self.reported = 0
        self.ending: Timer | None = None
        self.clear_to_send = True
        self.cuts: list[int] = []
        self.board.cache.enabled = True
        initialise(self.board, "tx_init")

    @api()
    def tx_dma_start(self, data: int, length: int) -> None:
        expect(not self.transfer, "a transfer was started while one was running")
        expect(1 <= length <= 64, f"a transfer of {length} bytes was started")
        self.transfer, self.progress = (data, length), 0
        if self.clear_to_send:
            self.ending = self.board.clock.after(2 * MS, self.finish)

    @api()
    def tx_dma_abort(self) -> int:
        if not self.transfer:
            return -1
        if self.ending:
            self.ending.cancel()
        self.transfer = None
        self.reported += self.progress
        return self.progress

    def send(self, count: int) -> None:
        """Let this many more bytes out, and end the transfer if that is all of it."""
        if self.transfer:
            data = self.board.cache.dma_read(*self.transfer)[self.progress :][:count]
            self.wire += data
            self.progress += len(data)
            if self.progress == self.transfer[1]:
                self.end()

    def end(self) -> None:
        sent = self.progress

        def report() -> None:
            self.reported += sent
            self.board.invoke("tx_dma_done", sent)

        self.transfer = None
        self.board.interrupt(report)

    def finish(self) -> None:
        if self.transfer:
            count = self.cuts.pop(0) if self.cuts else 64
            cut_short = self.progress + count < self.transfer[1]
            self.send(count)
            if cut_short:
                self.end()

    def write(self, message: bytes, wanted: int = 0) -> bytes:
        buffer = self.board.buffer(message, align=1)
        result = self.board.call("tx_write", buffer, len(message), priority=2, within=MS)
        expect_equal(result, wanted, f"the result of writing {len(message)} bytes")
        buffer.write(bytes(len(message)))
        return message

    def expect_sent(self, *acceptable: bytes) -> None:
        self.clear_to_send = True
        self.finish()
        self.board.sleep(30 * MS)
        self.board.wait(lambda: not self.transfer, 500 * MS)
        if self.wire not in acceptable:
            expect_equal(self.wire, acceptable[0], "what was sent")


def text(length: int, first: int) -> bytes:
    return bytes(48 + (first + n) % 75 for n in range(length))


@check("A3")
def sends_messages_in_order(board: Board) -> None:
    uart, queued = board.model(Uart), b""
    for length in (5, 0, 150, 90, 1, 130, 64):
        queued += uart.write(text(length, len(queued)))
        board.sleep(7 * MS)
    uart.expect_sent(queued)


@stress("A5")
def fills_up_behind_a_stalled_transfer(board: Board) -> None:
    uart = board.model(Uart)
    uart.clear_to_send = False
    queued = uart.write(text(60, 0))
    board.sleep(MS)
    queued += uart.write(text(130, 7))
    uart.write(text(11, 0), -Errno.ENOSPC)
    queued += uart.write(text(10, 3))
    uart.write(b"x", -Errno.ENOSPC)
    uart.expect_sent(queued)


@stress("E5")
def resends_after_a_short_transfer(board: Board) -> None:
    uart = board.model(Uart)
    uart.cuts = [10, 0, 63]
    uart.expect_sent(uart.write(text(120, 0)))


@stress("D7")
def each_flush_waits_for_its_own_data(board: Board) -> None:
    uart = board.model(Uart)
    uart.clear_to_send = False
    expect_equal(board.call("tx_flush", 0), 0, "the result of flushing an empty queue")
    flushes = []
    for priority in (3, 5, 1):
        uart.write(text(50, priority))
        flushes.append(Call(board, priority, "tx_flush", 100))
        board.sleep(5 * MS)
    uart.write(text(50, 0))
    while len(uart.wire) < 150:
        expect(uart.transfer, "queued data is not being sent")
        uart.cuts = [25]
        uart.finish()
        board.sleep(MS)
        returned = sum(call.thread.finished for call in flushes)
        due = min(3, len(uart.wire) // 50)
        expect_equal(returned, due, f"the number of flushes over after {len(uart.wire)} bytes")
    expect_equal([call.result() for call in flushes], [0, 0, 0], "the list of results")


@stress("B1")
def flush_times_out_while_data_trickles(board: Board) -> None:
    uart = board.model(Uart)
    uart.cuts = [1] * 8
    queued = uart.write(text(40, 0))
    Call(board, 2, "tx_flush", 9).expect_timeout(-Errno.ETIMEDOUT, 9)
    uart.expect_sent(queued)
    uart.clear_to_send = False
    uart.write(b"stuck")
    call = Call(board, 2, "tx_flush", 30)
    call.expect_timeout(-Errno.ETIMEDOUT, 30)
    call.expect_no_polling()


@stress("D7")
def transfer_ends_at_any_moment(board: Board) -> None:
    uart = board.model(Uart)
    uart.clear_to_send = False
    uart.write(b"abc")
    board.sleep(MS)
    if board.choose((True, False)):
        with board.anywhere(uart.finish, most=20):
            uart.write(b"de")
        uart.expect_sent(b"abcde")
        return
    ended: list[int] = []

    def finish() -> None:
        ended.append(board.now)
        uart.finish()

    with board.anywhere(finish, most=30):
        result = board.call("tx_flush", 5, priority=2)
        expect(result or ended, "tx_flush() returned 0 before the data was sent")
    expect(not result or ended[0] > 4 * MS, "tx_flush() timed out although the data was sent")
    expect(board.now - ended[0] < MS, "tx_flush() slept through the end of the transfer")
    uart.write(b"de")
    began = board.now
    expect_equal(board.call("tx_flush", 5, priority=2), -Errno.ETIMEDOUT, "the next flush's result")
    expect(board.now - began >= 3900, "the next flush gave up before its time")


@stress("D2")
def writers_preempt_each_other(board: Board) -> None:
    uart = board.model(Uart)
    with board.anywhere(lambda: board.spawn(lambda: uart.write(b"XY"), 5), "writer", most=16):
        uart.write(b"abc")
    board.sleep(MS)
    uart.expect_sent(b"abcXY", b"XYabc")


class Account:
    """What the queue must hold and what each flush must return, with CTS worked by hand."""

    def __init__(self, board: Board) -> None:
        self.board, self.uart = board, board.model(Uart)
        self.uart.clear_to_send = False
        self.stream, self.ends, self.serial = b"", [0], 0
        # Each with the length of the stream that it waits for, or None once that was dropped.
        self.flushes: dict[Call, int | None] = {}

    def write(self, length: int) -> None:
        self.serial += 7
        fits = len(self.stream) - self.uart.reported + length <= 200
        message = self.uart.write(text(length, self.serial), 0 if fits else -Errno.ENOSPC)
        if fits:
            self.stream += message
            self.ends.append(len(self.stream))

    def flush(self, priority: int) -> None:
        if len(self.flushes) < 3:
            self.flushes[Call(self.board, priority, "tx_flush", 1000)] = len(self.stream)

    def discard(self) -> None:
        self.board.call("tx_discard", priority=2, within=MS)
        kept = min(end for end in self.ends if end >= min(len(self.uart.wire), self.ends[-1]))
        self.stream, self.ends = self.stream[:kept], [end for end in self.ends if end <= kept]
        for call, target in self.flushes.items():
            if target is not None and target > kept:
                self.flushes[call] = None

    def settle(self) -> None:
        self.board.sleep(MS)
        expect_equal(self.uart.wire, self.stream[: len(self.uart.wire)], "what was sent")
        for call, target in list(self.flushes.items()):
            if target is None or target <= self.uart.reported:
                fate = "dropped" if target is None else "reported sent"
                expect(call.ended, f"tx_flush() sleeps on, although its data was {fate}")
                wanted = -Errno.ECANCELED if target is None else 0
                expect_equal(call.result(), wanted, f"the result of a flush whose data was {fate}")
                del self.flushes[call]
            else:
                expect(not call.ended, "tx_flush() returned while its data was still queued")

    def drain(self) -> None:
        self.settle()
        self.uart.expect_sent(self.stream)
        self.settle()


@stress("E6")
def holds_many_tiny_messages(board: Board) -> None:
    account = Account(board)
    for length in [1] * 150 + [50, 1]:
        account.write(length)
    account.settle()
    account.uart.send(3)
    account.settle()
    account.discard()
    account.write(200)
    account.drain()


@stress("D7")
def discard_comes_between_two_messages(board: Board) -> None:
    account = Account(board)
    account.write(4)
    account.flush(3)
    account.settle()
    account.write(6)
    account.flush(1)
    account.uart.cuts = [0]
    account.uart.finish()
    account.settle()
    account.uart.send(4)
    account.discard()
    account.settle()
    account.write(9)
    account.drain()


@stress("D10")
def transfer_ends_during_a_discard(board: Board) -> None:
    account = Account(board)
    account.write(4)
    account.flush(3)
    account.settle()
    account.write(6)
    account.write(5)
    account.uart.cuts = [0]
    account.uart.finish()
    account.settle()
    account.uart.cuts = [board.choose((4, 7), "bytes sent, at most:")]
    with board.anywhere(account.uart.finish, "the transfer ended", most=12):
        account.discard()
    account.write(3)
    account.drain()


@stress("C6")
def operations_in_any_order(board: Board) -> None:
    account, chance = Account(board), Random(board.choose(range(3), "sequence"))
    uart = account.uart
    for step in chance.choices("wwwffssscdd", k=50):
        if step == "w":
            account.write(chance.choice((0, 1, 8, 8, 16, 70)))
        elif step == "f":
            account.flush(chance.choice((1, 4)))
        elif step == "s":
            to_the_end = min((e for e in account.ends if e > len(uart.wire)), default=0)
            uart.send(chance.choice((1, max(1, to_the_end - len(uart.wire)), 64)))
        elif step == "c":
            uart.cuts = [0]
            uart.finish()
            uart.cuts = []
        else:
            account.discard()
            # Before a flushing task of lower priority has run.
            account.write(chance.choice((0, 8, 70)))
        account.settle()
    account.drain()
