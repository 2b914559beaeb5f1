from embedeval_dagster.grading.sdk.stm32_hal.uart import FRAMING, NOISE, Usart2
from embedeval_dagster.scenario import MS, SECOND, Board, Model, check, expect, expect_equal, stress


class Log(Model):
    offered = 0

    def setup(self) -> None:
        self.uart = self.board.model(Usart2)
        self.board.cache.enabled, self.board.cache.uncached = True, []
        self.accepted: list[bytes] = []

    def offer(self, length: int) -> bool:
        message = bytes((self.offered + index) % 251 + 1 for index in range(length))
        self.offered += length
        source = self.board.buffer(message, align=1)
        if accepted := bool(self.board.call("log_write", source, length, within=MS) & 1):
            self.accepted.append(message)
        source.write(bytes(length))
        return accepted

    def write(self, *lengths: int) -> "Log":
        for length in lengths:
            expect(self.offer(length), f"a message of {length} bytes was refused, though it fits")
        return self

    def write_from_interrupt(self) -> None:
        self.board.interrupt(lambda: self.write(3), urgency=2)

    def fill(self) -> None:
        expect(not all(self.offer(29) for _ in range(600)), "the queue never fills")
        # The cache may write a line back whenever it likes.
        self.board.cache.clean_all()

    def drain(self) -> bytes:
        self.board.sleep(3 * SECOND)
        sent, self.uart.sent = bytes(self.uart.sent), bytearray()
        return sent

    def expect_all_sent(self) -> None:
        expect_equal(self.drain().hex(), b"".join(self.accepted).hex(), "the output")
        self.accepted.clear()


@check("A3")
def sends_messages_in_order(board: Board) -> None:
    log = board.model(Log)
    for lengths in ([0, 5], [1, 0, 40, 33], [256], [100, 100, 56]):
        log.write(*lengths).expect_all_sent()


@check("A5")
def never_overwrites_what_is_being_sent(board: Board) -> None:
    log = board.model(Log).write(200)
    for _ in range(3):
        log.fill()
        board.sleep(9 * MS)
    log.expect_all_sent()


@stress("A6")
def ignores_events_that_are_not_its_own(board: Board) -> None:
    log = board.model(Log).write(120, 20)
    board.sleep(MS)
    board.interrupt("USART1_IRQHandler", urgency=1)
    log.uart.report_error(NOISE)
    log.fill()
    log.expect_all_sent()
    log.uart.report_error(FRAMING)
    log.write(10).expect_all_sent()


@stress("E7")
def carries_on_after_a_transfer_error(board: Board) -> None:
    log = board.model(Log).write(30, 20)
    board.sleep(MS)
    log.uart.tx.fail()
    sent = log.drain()
    expect(len(set(sent)) == len(sent), "bytes were sent twice")
    log.accepted.clear()
    log.write(12).expect_all_sent()


@stress("D7")
def transfer_ends_during_a_write(board: Board) -> None:
    log = board.model(Log).write(3)
    with board.anywhere(log.uart.finish_sending, "the transfer ended", most=20):
        log.write(2)
    log.expect_all_sent()


@stress("D2")
def interrupt_writes_during_a_write(board: Board) -> None:
    log = board.model(Log)
    with board.anywhere(log.write_from_interrupt, most=20):
        log.write(2)
    sent, (first, second) = log.drain(), log.accepted
    expect(sent in (first + second, second + first), f"the output is {sent.hex():.80}")


@stress("D7")
def interrupt_writes_as_a_transfer_ends(board: Board) -> None:
    log = board.model(Log).write(1)
    with board.anywhere(log.write_from_interrupt, most=40):
        board.sleep(MS)
    log.expect_all_sent()
