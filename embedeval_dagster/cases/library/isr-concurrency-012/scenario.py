from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.grading.sdk.zephyr.locking import InterruptLines
from embedeval_dagster.scenario import (
    I32,
    MS,
    Board,
    Model,
    api,
    check,
    expect,
    expect_equal,
    stress,
)


class Audio(Model):
    """Tap n is the function scenario_tap_n with the context n."""

    def setup(self) -> None:
        self.board.model(Heap).capacity = 0
        self.heard: list[int] = []

    @api()
    def scenario_tapped(self, tap: int, sample: I32, context: int) -> None:
        expect(tap == context, "a tap was called with a context that was not installed with it")
        expect_equal(sample, -5, "the sample")
        self.heard.append(tap)

    def sample(self) -> None:
        board = self.board
        board.model(InterruptLines).fire_zero_latency(lambda: board.invoke("tap_dispatch", -5))

    def install(self, tap: int) -> int:
        function = self.board.address_of(f"scenario_tap_{tap}") if tap else 0
        return self.board.call("tap_set", function, tap, within=50 * MS)


@check("F8")
def installs_replaces_and_removes(board: Board) -> None:
    audio, previous = board.model(Audio), []
    for tap in (1, 2, 3, 0, 1):
        audio.sample()
        previous.append(audio.install(tap))
    expect_equal(previous, [0, 1, 2, 3, 0], "the list of contexts returned")
    expect_equal(audio.heard, [1, 2, 3], "the list of taps called")


@check("C6")
def removed_tap_has_no_context(board: Board) -> None:
    board.call("tap_set", 0, 3)
    expect_equal(board.model(Audio).install(1), 0, "the context returned when there was no tap")


@stress("D4")
def sample_arrives_during_a_change(board: Board) -> None:
    audio = board.model(Audio)
    old, new = board.choose([(0, 1), (1, 2), (1, 0)], "(old tap, new tap)")
    audio.install(old)
    with board.anywhere(audio.sample):
        audio.install(new)
    allowed = [[tap] if tap else [] for tap in (old, new)]
    expect(audio.heard in allowed, f"one sample went to {len(audio.heard)} taps")


@stress("D2")
def two_threads_replace_the_tap(board: Board) -> None:
    audio = board.model(Audio)
    audio.install(1)
    returned = board.race(lambda: audio.install(2), lambda: audio.install(3), most=20)
    audio.sample()
    expect_equal(sorted(returned + audio.heard), [1, 2, 3], "the contexts returned and in use")
