from collections.abc import Callable

from embedeval_dagster.grading.sdk.cmsis.nvic import Nvic
from embedeval_dagster.scenario import (
    I32,
    MS,
    Board,
    Errno,
    Failure,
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
RUN_TIME, STOP_TIME, LONGEST_MASK = 1000, 190, 120


class Clocks(Peripheral):
    base, registers = 0x40023000, {"ENABLE": 0}

    def setup(self) -> None:
        self.reg["ENABLE"] = OTHER_CLOCKS


class Channel(Peripheral):
    base, registers = 0x40026000, {"FLAGS": 0, "CR": 16, "SRC": 20, "COUNT": 24}
    eager = True
    ending = DONE
    paused = caller_masks = False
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
                expect(not self.paused, "the channel was started during a pause")
                expect(self.reg["COUNT"], "the channel was started with a COUNT of 0")
                self.run = self.board.clock.after(RUN_TIME, self.complete)
            elif self.run and not value & EN and self.run.due > self.board.now + STOP_TIME:
                self.run.cancel()
                self.run = self.board.clock.after(STOP_TIME, self.stop_early)
                self.watch_latency()
        elif not self.run:
            self.reg[name] = value & 0xFFF if name == "COUNT" else value

    def watch_latency(self) -> None:
        raised = self.board.now

        def taken() -> None:
            if (delay := self.board.now - raised) > LONGEST_MASK:
                raise Failure(
                    "long_critical_section", "D8", f"interrupts were masked for {delay} us"
                )

        if not self.caller_masks:
            self.board.interrupts.pend(taken, urgency=3)

    def deliver(self, items: int) -> None:
        """End the run after this many items. A bus fault takes the last of them."""
        if self.run:
            items -= self.ending == ERROR
            self.shown += self.board.cache.dma_read(self.reg["SRC"], 2 * items) if items else b""
            self.reg["COUNT"] -= items
            self.stop(self.ending)

    def complete(self) -> None:
        self.deliver(self.reg["COUNT"])

    def stop_early(self) -> None:
        self.deliver(self.reg["COUNT"] // 3 + 1)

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
        in_handler = [request.urgency for request in self.board.interrupts.active] == [0]
        expect(in_handler, "lcd_done() was called outside the DMA's handler")
        self.results.append(result)
        action, self.on_done = self.on_done, None
        if action:
            action()

    def send(self, count: int, wanted: int = 0) -> bytes:
        pixels = (bytes(range(count % 7, 251)) * (count // 100 + 1))[: 2 * count]
        result = self.board.call("lcd_send", pixels, count, within=800)
        expect_equal(result, wanted, f"the result of lcd_send() for {count} pixels")
        return pixels

    def expect_outcome(self, pixels: bytes | None, *results: int) -> None:
        self.board.sleep(200 * MS)
        expect_equal(self.results, list(results), "the list of results given to lcd_done()")
        if pixels is not None:
            expect_equal(len(self.shown) // 2, len(pixels) // 2, "the number of pixels shown")
            expect(self.shown == pixels, "the display got the wrong pixels")
        self.shown, self.results = b"", []

    def pause(self) -> None:
        self.board.call("lcd_pause", within=5 * MS)
        expect(not self.run, "the channel still runs after lcd_pause()")
        self.paused = True

    def resume(self) -> None:
        if self.paused:
            self.paused = False
            self.board.call("lcd_resume", within=5 * MS)

    def touch(self, *steps: Callable[[], object]) -> None:
        self.board.interrupt(lambda: [step() for step in steps], urgency=2)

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
    board.sleep(2 * MS)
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
    board.context.masked = lcd.caller_masks = masked
    with board.anywhere(lcd.complete, "the channel finished", most=9):
        lcd.cancel()
    pixels = lcd.send(4200)
    board.context.masked = False
    lcd.expect_outcome(pixels, 0)


@stress("C6")
def pauses_and_resumes(board: Board) -> None:
    count = board.choose([1, 3, 4096, 9000], "pixels:")
    lcd = start(board)
    lcd.touch(lcd.pause)
    lcd.send(50)
    lcd.cancel()
    pixels = lcd.send(count)
    board.sleep(2 * MS)
    lcd.touch(lcd.resume)
    for running, paused in [(100, 0), (900, 300), (100, 300), (900, 0)]:
        board.sleep(running)
        if paused:
            lcd.touch(lcd.pause)
            board.sleep(paused)
            lcd.touch(lcd.resume)
        else:
            lcd.touch(lcd.pause, lcd.resume, lcd.pause, lcd.resume)
    lcd.expect_outcome(pixels, 0)
    lcd.touch(lcd.pause, lcd.resume)
    lcd.expect_outcome(b"")


@stress("A6")
def bus_fault_ends_the_last_item_before_a_pause(board: Board) -> None:
    lcd = start(board)
    lcd.send(9000)
    lcd.ending = ERROR
    lcd.touch(lcd.pause, lambda: setattr(lcd, "ending", DONE), lcd.resume)
    lcd.expect_outcome(None, -Errno.EIO)
    lcd.expect_outcome(lcd.send(20), 0)


@stress("D2")
def touch_interrupts_the_driver(board: Board) -> None:
    brief = board.choose([False, True], "resumed at once:")
    lcd, parts = start(board), []
    lcd.on_done = lambda: parts.append(lcd.send(9))
    with board.anywhere(lambda: lcd.touch(lcd.pause, *[lcd.resume] * brief), "touch", most=30):
        parts.append(lcd.send(4100))
        board.sleep(2500)
    lcd.touch(lcd.resume)
    board.sleep(10 * MS)
    lcd.expect_outcome(b"".join(parts), 0, 0)


@stress("D10")
def touch_interrupts_a_cancel(board: Board) -> None:
    paused = board.choose([False, True], "paused before:")
    lcd = start(board)
    lcd.send(9000)
    lcd.touch(*[lcd.pause] * paused)
    with board.anywhere(lambda: lcd.touch(*[lcd.pause] * (not paused), lcd.resume), most=8):
        lcd.cancel()
    lcd.expect_outcome(b"")
    lcd.expect_outcome(lcd.send(20), 0)
