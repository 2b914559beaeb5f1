from embedeval_dagster.grading.sdk.freertos.callers import Call, initialise
from embedeval_dagster.scenario import (
    MS,
    Board,
    Errno,
    Model,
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
        self.clear_to_send = True
        self.cuts: list[int] = []
        self.board.cache.enabled = True
        initialise(self.board, "tx_init")

    @api()
    def tx_dma_start(self, data: int, length: int) -> None:
        expect(not self.transfer, "a transfer was started while one was running")
        expect(1 <= length <= 64, f"a transfer of {length} bytes was started")
        self.transfer = data, length
        if self.clear_to_send:
            self.board.clock.after(2 * MS, self.finish)

    def finish(self) -> None:
        if self.transfer:
            sent = self.board.cache.dma_read(*self.transfer)[
                : self.cuts.pop(0) if self.cuts else 64
            ]
            self.wire, self.transfer = self.wire + sent, None
            self.board.interrupt(lambda: self.board.invoke("tx_dma_done", len(sent)))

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
