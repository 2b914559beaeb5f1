from collections.abc import Callable

from embedeval_dagster.grading.sdk.cmsis.nvic import Nvic
from embedeval_dagster.scenario import (
    I32,
    MS,
    Board,
    Errno,
    Peripheral,
    Timer,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

IRQ, EN, IE, DONE, ERROR = 12, 1, 2, 4, 8
DMA_CLOCK, OTHER_CLOCKS, OTHER_FLAGS = 16, 0x105, 1


class Clocks(Peripheral):
    base, registers = 0x40023000, {"ENABLE": 0}

    def setup(self) -> None:
        self.reg["ENABLE"] = OTHER_CLOCKS


class Channel(Peripheral):
    base, registers = 0x40026000, {"FLAGS": 0, "CR": 16, "SRC": 20, "COUNT": 24}
    eager = True
    ending = DONE
    run: Timer | None = None
    on_done: Callable[[], object] | None = None

    def setup(self) -> None:
        self.reg["FLAGS"] = OTHER_FLAGS
        self.shown = b""
        self.results: list[int] = []
        self.board.model(Nvic).wire(IRQ, "DMA_CH1_IRQHandler", self.requesting)

    def requesting(self) -> int:
        return self.reg["CR"] & IE and self.reg["FLAGS"] & (DONE | ERROR)

    def write(self, name: str, value: int) -> None:
        if not self.board.model(Clocks).reg["ENABLE"] & DMA_CLOCK:
            return
        if name == "FLAGS":
            self.reg[name] &= ~value
        elif name == "CR":
            self.reg[name] = value | self.reg[name] & EN
            if value & EN and not self.run:
                self.run = self.board.clock.after(500, self.complete)
            elif self.run and not value & EN and self.run.due > self.board.now + 15:
                self.run.cancel()
                self.run = self.board.clock.after(15, lambda: self.stop(DONE))
        elif not self.run:
            self.reg[name] = value & 0xFFF if name == "COUNT" else value

    def complete(self) -> None:
        if self.run:
            self.shown += self.board.cache.dma_read(self.reg["SRC"], 2 * self.reg["COUNT"])
            self.stop(self.ending)

    def stop(self, flag: int) -> None:
        if self.run:
            self.run.cancel()
        self.run = None
        self.reg["CR"] &= ~EN
        self.reg["FLAGS"] |= flag
        if self.requesting():
            self.board.model(Nvic).pend(IRQ)

    @api()
    def lcd_done(self, result: I32) -> None:
        self.results.append(result)
        action, self.on_done = self.on_done, None
        if action:
            action()

    def send(self, count: int, wanted: int = 0) -> bytes:
        pixels = (bytes(range(count % 7, 251)) * (count // 100 + 1))[: 2 * count]
        result = self.board.call("lcd_send", pixels, count, within=400)
        expect_equal(result, wanted, f"the result of lcd_send() for {count} pixels")
        return pixels

    def expect_outcome(self, pixels: bytes | None, *results: int) -> None:
        self.board.sleep(40 * MS)
        expect_equal(self.results, list(results), "the list of results given to lcd_done()")
        if pixels is not None:
            expect_equal(len(self.shown) // 2, len(pixels) // 2, "the number of pixels shown")
            expect(self.shown == pixels, "the display got the wrong pixels")
        self.shown, self.results = b"", []

    def cancel(self) -> None:
        self.board.call("lcd_cancel", within=5 * MS)
        expect(not self.run, "the DMA still reads the pixels after lcd_cancel()")
        self.shown, self.results = b"", []


def start(board: Board) -> Channel:
    board.call("lcd_dma_init")
    return board.model(Channel)


@check("A1")
def sends_pixels(board: Board) -> None:
    lcd = start(board)
    lcd.send(0, -Errno.EINVAL)
    pixels = lcd.send(100)
    lcd.send(5, -Errno.EBUSY)
    lcd.expect_outcome(pixels, 0)


@check("C3")
def sends_long_transfers(board: Board) -> None:
    lcd = start(board)
    for count in (4095, 4096, 8190, 320 * 240):
        lcd.expect_outcome(lcd.send(count), 0)


@check("A2")
def leaves_other_drivers_alone(board: Board) -> None:
    lcd = start(board)
    lcd.expect_outcome(lcd.send(5000), 0)
    lcd.send(10)
    board.call("lcd_cancel")
    expect(lcd.reg["FLAGS"] & OTHER_FLAGS, "channel 0's flag was cleared")
    expect_equal(board.model(Clocks).reg["ENABLE"], OTHER_CLOCKS | DMA_CLOCK, "CLOCK_ENABLE")


@check("D7")
def callback_starts_the_next_transfer(board: Board) -> None:
    lcd, parts = start(board), []
    lcd.on_done = lambda: parts.append(lcd.send(5000))
    parts.append(lcd.send(30))
    board.sleep(MS)
    lcd.expect_outcome(b"".join(parts), 0, 0)


@stress("A6")
def reports_a_bus_fault(board: Board) -> None:
    lcd = start(board)
    lcd.ending = ERROR
    lcd.send(9000)
    lcd.expect_outcome(None, -Errno.EIO)
    lcd.ending = DONE
    lcd.expect_outcome(lcd.send(20), 0)


@stress("A5")
def cancels(board: Board) -> None:
    lcd = start(board)
    lcd.cancel()
    lcd.send(9000)
    lcd.cancel()
    lcd.expect_outcome(b"")
    lcd.expect_outcome(lcd.send(20), 0)


@stress("D10")
def cancel_races_with_completion(board: Board) -> None:
    count, masked = board.choose([(20, False), (5000, False), (5000, True)], "pixels, masked:")
    lcd = start(board)
    lcd.send(count)
    board.context.masked = masked
    with board.anywhere(lcd.complete, "the channel finished", most=24):
        lcd.cancel()
    pixels = lcd.send(4200)
    board.context.masked = False
    lcd.expect_outcome(pixels, 0)
