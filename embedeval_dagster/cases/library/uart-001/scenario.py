from embedeval_dagster.grading.sdk.cmsis.nvic import Nvic
from embedeval_dagster.scenario import (
    Board,
    Peripheral,
    Timer,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

IRQ, RE, TC, TXE, OTHERS, BYTE = 5, 4, 64, 128, 0x1009, 1042


class Uart(Peripheral):
    base, registers = 0x40004400, {"CR": 0, "SR": 4, "TDR": 8}
    eager = True
    driving = False
    others = OTHERS
    shifting: Timer | None = None
    holding: int | None = None
    idle_since = released = 0

    def setup(self) -> None:
        self.reg["CR"] = OTHERS | RE
        self.wire, self.queued = bytearray(), bytearray()
        self.message_ends, self.releases = {0}, set[int]()
        self.board.model(Nvic).wire(
            IRQ, "UART_TX_IRQHandler", lambda: self.read("SR") & self.reg["CR"], enabled=True
        )

    def read(self, name: str) -> int:
        if name == "SR":
            return (TXE if self.holding is None else 0) | (0 if self.shifting else TC)
        return self.reg[name]

    def write(self, name: str, value: int) -> None:
        if name == "CR":
            expect(not (self.shifting and value & RE), "the receiver came on during a byte")
            self.reg[name] = value
        elif name == "TDR":
            expect(self.holding is None, "TDR was overwritten before its byte had left")
            self.holding = value & 0xFF
            if not self.shifting:
                self.next_byte()

    def next_byte(self) -> None:
        if self.shifting:
            self.shifting.cancel()
            self.shifting, self.idle_since = None, self.board.now
        if self.holding is not None:
            expect(self.driving, "a byte was sent while the bus was not driven")
            expect(not self.reg["CR"] & RE, "a byte was sent with the receiver on")
            self.wire.append(self.holding)
            self.holding, self.shifting = None, self.board.clock.after(BYTE, self.next_byte)

    def change_other_bit(self) -> None:
        self.others ^= 0x20
        self.reg["CR"] ^= 0x20

    @api()
    def rs485_drive(self, on: bool) -> None:
        expect(on or not self.shifting, "the bus was released in the middle of a byte")
        if self.driving and not on:
            self.released = self.board.now
            self.releases.add(len(self.wire))
        self.driving = on

    def offer(self, length: int) -> bool:
        message = bytes((len(self.queued) + index) % 251 for index in range(length))
        source = self.board.buffer(message)
        if accepted := bool(self.board.call("rs485_write", source, length, within=900) & 1):
            self.queued += message
            self.message_ends.add(len(self.queued))
        source.write(bytes(length))
        return accepted

    def send(self, length: int) -> "Uart":
        expect(self.offer(length), f"a message of {length} bytes was refused, though it fits")
        return self

    def expect_all_sent(self) -> None:
        self.board.sleep((len(self.queued) - len(self.wire) + 3) * BYTE)
        expect_equal(self.wire.hex(), self.queued.hex(), "the data on the wire")
        expect(self.releases <= self.message_ends, "the bus was released inside a message")
        expect(not self.driving, "the bus is still driven after the last byte")
        expect_equal(hex(self.reg["CR"] & ~(TC | TXE)), hex(self.others | RE), "the rest of CR")


@check("A6")
def sends_and_releases_the_bus(board: Board) -> None:
    uart = board.model(Uart)
    for length in (0, 1, 5, 0, 2):
        uart.send(length).expect_all_sent()
        late = uart.released - uart.idle_since
        expect(not length or late <= BYTE / 2, f"the bus was released after {late} us")


@check("E6")
def queues_whole_messages_only(board: Board) -> None:
    uart = board.model(Uart)
    uart.send(64).expect_all_sent()
    expect(not all(uart.offer(23) for _ in range(200)), "the queue never fills")
    uart.expect_all_sent()


@stress("D7")
def message_arrives_as_the_last_one_ends(board: Board) -> None:
    uart = board.model(Uart).send(board.choose([1, 3], "bytes before:"))
    with board.anywhere(uart.next_byte, "a byte ended", most=40):
        uart.send(2)
    uart.expect_all_sent()


@stress("A6")
def survives_late_interrupts(board: Board) -> None:
    length, more = board.choose([(1, 1), (3, 0), (4, 0), (5, 2)], "messages of")
    uart = board.model(Uart).send(length)
    with board.masked():
        board.busy_wait(3 * BYTE)
        uart.send(more)
    uart.expect_all_sent()


@stress("A2")
def shares_the_control_register(board: Board) -> None:
    uart = board.model(Uart)
    with board.anywhere(lambda: board.interrupt(uart.change_other_bit, urgency=1), most=80):
        uart.send(1)
        board.sleep(2 * BYTE)
    uart.expect_all_sent()
