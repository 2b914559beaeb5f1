from embedeval_dagster.grading.sdk.zephyr.dma import Dma, Port
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Failure,
    Model,
    check,
    expect,
    expect_equal,
    stress,
)

LEDS, FRAME_TIME, QUIET_TIME = 30, 900, 320 + 300
# A kernel timer may expire up to a tick sooner than it was asked to.
TICK = 100


class Strip(Model):
    eager = True
    submitted = showing = newest_seen = 0
    sending = False
    ended_at = -SECOND

    def setup(self) -> None:
        self.board.cache.enabled = True
        self.port = Port(slot=5, width=1, pace=10, take=self.take, on_start=self.begin)
        self.board.model(Dma).ports[0x40016000] = self.port
        self.pixels = self.board.buffer(3 * LEDS, align=1)

    def begin(self) -> None:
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

    def show(self) -> None:
        self.submitted += 1
        self.pixels.write(frame(self.submitted))
        self.board.call("strip_show", self.pixels)
        self.pixels.write(b"\x55" * self.pixels.size)

    def expect_newest(self) -> None:
        self.board.sleep(5 * MS)
        expect_equal(self.showing, self.submitted, "the number of the frame on the LEDs")


def frame(number: int, order: tuple[int, ...] = (0, 1, 2)) -> bytes:
    return bytes((number + 3 * led + 80 * colour) % 256 for led in range(LEDS) for colour in order)


def start(board: Board) -> Strip:
    expect_equal(board.call("strip_init"), 0, "the result of strip_init")
    board.sleep(5 * MS)
    return board.model(Strip)


@check("A3")
def shows_frames(board: Board) -> None:
    strip = start(board)
    for _ in range(3):
        strip.show()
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
