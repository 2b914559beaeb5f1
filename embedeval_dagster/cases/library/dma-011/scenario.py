import random
from functools import cache

from embedeval_dagster.grading.sdk.zephyr.dma import Dma, Port
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Failure,
    Model,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

LEDS, FRAME_TIME, FIFO_TIME = 30, 900, 320
QUIET_TIME = FIFO_TIME + 300
# A kernel timer may expire up to a tick sooner than it was asked to.
TICK = 100


class Strip(Model):
    eager = True
    submitted = showing = newest_seen = 0
    sending = powered = black = False
    ended_at = switched_at = -SECOND

    def setup(self) -> None:
        self.board.cache.enabled = True
        self.port = Port(slot=5, width=1, pace=10, take=self.take, on_start=self.begin)
        self.board.model(Dma).ports[0x40016000] = self.port
        self.pixels = self.board.buffer(3 * LEDS, align=1)

    @api()
    def strip_supply(self, on: bool) -> None:
        now = self.board.now
        if on == self.powered:
            return
        if on and (rest := now - self.switched_at) < 3 * MS - TICK:
            raise Failure("supply_cycled", "B5", f"the supply was off for only {rest} us")
        if not on and (self.sending or now - self.ended_at < FIFO_TIME - TICK):
            raise Failure("data_without_supply", "A1", "the supply went off while bytes went out")
        self.powered, self.switched_at, self.showing = on, now, 0

    def begin(self) -> None:
        if not self.powered or self.board.now - self.switched_at < 2 * MS - TICK:
            raise Failure("data_without_supply", "A1", "a frame began before the supply was up")
        if self.sending:
            raise Failure("frame_cut_short", "F8", "a frame was stopped before its end")
        if (gap := self.board.now - self.ended_at) < QUIET_TIME - TICK:
            raise Failure("no_latch_gap", "B5", f"a frame began {gap} us after DMA had ended")
        self.sending = True

    def take(self, data: bytes) -> None:
        self.sending, self.ended_at, self.showing = False, self.board.now, 0
        if self.port.faults or data == bytes(3 * LEDS):
            return
        numbers = [n for n in range(1, self.submitted + 1) if data == frame(n, order=(1, 0, 2))]
        expect(numbers, f"the strip got a frame that was never submitted: {data[:9].hex()}...")
        expect(numbers[0] >= self.newest_seen, "an older frame followed a newer one")
        self.showing = self.newest_seen = numbers[0]

    def show(self, black: bool = False) -> None:
        self.submitted, self.black = self.submitted + 1, black
        self.pixels.write(bytes(3 * LEDS) if black else frame(self.submitted))
        self.board.call("strip_show", self.pixels)
        self.pixels.write(b"\x55" * self.pixels.size)

    def expect_newest(self) -> None:
        self.board.sleep(10 * MS)
        if self.black:
            expect(not self.powered, "the supply is still on, 10 ms after a black frame")
        else:
            expect_equal(self.showing, self.submitted, "the number of the frame on the LEDs")


@cache
def frame(number: int, order: tuple[int, ...] = (0, 1, 2)) -> bytes:
    return bytes((number + 3 * led + 80 * colour) % 256 for led in range(LEDS) for colour in order)


def start(board: Board) -> Strip:
    expect_equal(board.call("strip_init"), 0, "the result of strip_init")
    strip = board.model(Strip)
    strip.show()
    strip.expect_newest()
    return strip


@check("A3")
def shows_frames(board: Board) -> None:
    strip = start(board)
    for black in (False, True, True, False):
        strip.show(black)
        strip.expect_newest()


@stress("A5")
def keeps_up_with_a_fast_caller(board: Board) -> None:
    pause = board.choose([0, 170, 950, 1410], "us between calls:")
    strip = start(board)
    for _ in range(9):
        began = board.now
        strip.show()
        expect(board.now - began < 250, f"strip_show took {board.now - began} us")
        board.sleep(pause)
    strip.expect_newest()


@stress("D7")
def frame_or_gap_ends_during_show(board: Board) -> None:
    waiting = board.choose([False, True], "another frame waits:")
    moment = board.choose([FRAME_TIME - 100, FRAME_TIME + 450], "us after the first frame:")
    strip = start(board)
    for _ in range(1 + waiting):
        strip.show()
    board.sleep(moment)
    with board.anywhere(lambda: board.clock.skip(500), "the next event", most=16):
        strip.show()
    strip.expect_newest()


@stress("E7")
def resends_after_error(board: Board) -> None:
    frames, faults = board.choose([(1, 1), (2, 1), (1, 2)], "frames and errors:")
    strip = start(board)
    strip.port.faults = faults
    for _ in range(frames):
        strip.show()
        board.sleep(200)
    board.sleep(faults * (FRAME_TIME + QUIET_TIME))
    strip.expect_newest()


@stress("B5")
def follows_black_and_lit_frames(board: Board) -> None:
    dice = random.Random(board.choose(range(2), "series"))
    strip = start(board)
    for _ in range(12):
        for _ in range(dice.randint(2, 4)):
            board.sleep(dice.choice([0, 300, 950, 1300, 1700, 2500, 3500]))
            strip.show(black=dice.random() < 0.5)
        strip.expect_newest()


@stress("E7")
def black_frame_follows_an_error(board: Board) -> None:
    delay = board.choose([200, FRAME_TIME + 50], "black frame after us:")
    strip = start(board)
    strip.port.faults = 1
    strip.show()
    board.sleep(delay)
    strip.show(black=True)
    strip.expect_newest()
    strip.port.faults = 0
    strip.show()
    strip.expect_newest()
