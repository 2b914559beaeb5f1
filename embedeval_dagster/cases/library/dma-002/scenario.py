from functools import partial

from embedeval_dagster.grading.sdk.stm32_hal.uart import BYTE_TIME, FRAMING, NOISE, Usart2
from embedeval_dagster.scenario import MS, Board, Model, check, expect, expect_equal, stress

LONGEST = 48


class Link(Model):
    count = 0

    def setup(self) -> None:
        self.uart = self.board.model(Usart2)
        self.board.cache.enabled, self.board.cache.uncached = True, []
        self.board.call("link_start")

    def data(self, length: int) -> bytes:
        self.count += 1
        return bytes((37 * self.count + index) % 251 for index in range(length))

    def frame(self, length: int) -> bytes:
        self.uart.receive(data := self.data(length))
        self.uart.go_idle()
        self.board.busy_wait(MS)
        return data

    def timed_frame(self, errors: str, masked_from: int | None = None) -> bytes:
        """A byte for each character, in real time. F and N stand for errors."""
        board, data = self.board, self.data(len(errors))
        for index, error in enumerate(errors):
            flag = {"F": FRAMING, "N": NOISE}.get(error, 0)
            arrive = partial(self.uart.receive, data[index : index + 1], flag)
            board.clock.after((index + 1) * BYTE_TIME, arrive)
        board.clock.after((len(data) + 1) * BYTE_TIME, self.uart.go_idle)
        end = board.now + len(data) * BYTE_TIME + MS
        if masked_from is not None:
            board.busy_wait(masked_from * BYTE_TIME + 20)
            with board.masked():
                board.busy_wait(480)
        board.busy_wait(end - board.now)
        return data

    def take(self) -> bytes:
        out = self.board.buffer(LONGEST, align=1)
        length = self.board.call("link_receive", out, within=20 * MS)
        expect(0 <= length <= LONGEST, f"link_receive() returned {length}")
        return out.read(length)

    def expect_frames(self, *frames: bytes) -> None:
        for frame in (*frames, b""):
            expect_equal(self.take().hex(), frame.hex(), "the next frame")


@check("A3")
def delivers_frames(board: Board) -> None:
    link = board.model(Link)
    link.expect_frames()
    for length in (5, 1, LONGEST):
        link.expect_frames(link.frame(length))
    link.expect_frames(*(link.frame(LONGEST) for _ in range(4)))


@check("E8")
def frames_meet_the_buffer_boundaries(board: Board) -> None:
    overshoot = board.choose([0, 3], "bytes past the boundary:")
    link = board.model(Link)
    for _ in range(2):
        # Come close to the middle or the end of the answer's own DMA buffer.
        if (distance := link.uart.rx.items_to_next_flag) > 40:
            filler = link.frame(distance - 20)
            link.expect_frames(*[filler] * (len(filler) <= LONGEST))
        link.expect_frames(link.frame(min(link.uart.rx.items_to_next_flag, 40) + overshoot))
    link.expect_frames(link.frame(7))


@check("C1")
def drops_long_frames(board: Board) -> None:
    link = board.model(Link)
    lap = link.uart.rx.total
    for length in (LONGEST + 1, lap, lap + 5, 256 + 9, 2 * lap):
        if length > LONGEST:
            before, _, after = link.frame(4), link.frame(length), link.frame(6)
            link.expect_frames(before, after)


@stress("E6")
def drops_whole_frames_when_full(board: Board) -> None:
    link = board.model(Link)
    frames = [link.frame(45) for _ in range(24)]
    kept = [frame for frame in (link.take() for _ in frames) if frame]
    expect(kept[:4] == frames[:4], "frames that were waiting were lost or overwritten")
    expect(kept == [frame for frame in frames if frame in kept], "a damaged frame was delivered")
    link.expect_frames(link.frame(9))


@stress("A6")
def drops_only_the_frame_with_an_error(board: Board) -> None:
    errors = board.choose(["F.......", "....N...", ".......F", "..F..N.."], "errors:")
    link = board.model(Link)
    before, _ = link.frame(11), link.timed_frame(errors)
    link.expect_frames(before, link.frame(8), link.frame(30))


@stress("A6")
def error_is_handled_late(board: Board) -> None:
    errors, start = board.choose([("....F", 3), ("..N..", 2), (".F......", 1)], "errors, masked at")
    link = board.model(Link)
    link.timed_frame(errors, masked_from=start)
    link.expect_frames(link.timed_frame("....", masked_from=2), link.frame(9))


@stress("D7")
def line_goes_idle_during_the_recovery(board: Board) -> None:
    link = board.model(Link)
    with board.anywhere(link.uart.go_idle, "the line went idle", by=BYTE_TIME, most=12):
        link.uart.receive(link.data(5), FRAMING)
    board.busy_wait(MS)
    link.expect_frames(link.frame(8))


@stress("A5")
def frame_arrives_during_link_receive(board: Board) -> None:
    waiting = board.choose([1, 4], "frames waiting:")
    link = board.model(Link)
    frames = [link.frame(8) for _ in range(waiting)]
    late = link.data(5)

    def arrive() -> None:
        link.uart.receive(late)
        link.uart.go_idle()

    with board.anywhere(lambda: board.interrupt(arrive), "a frame arrived", most=14):
        taken = [link.take()]
    taken += filter(None, [link.take() for _ in frames])
    right = taken == [*frames, late] or (waiting == 4 and taken == frames)
    expect(right, f"the frames delivered are {[frame.hex() for frame in taken]}")
