import struct
from functools import partial

from embedeval_dagster.grading.sdk.zephyr.locking import InterruptLines
from embedeval_dagster.scenario import MS, Board, Model, check, expect, stress


class Drive(Model):
    """Sample n holds n, -n and 3n."""

    recorded = 0

    def record(self, times: int = 1) -> None:
        for _ in range(times):
            self.recorded = number = self.recorded + 1
            handler = partial(self._serve, struct.pack("<3i", number, -number, 3 * number))
            self.board.model(InterruptLines).fire_zero_latency(handler)

    def _serve(self, sample: bytes) -> None:
        self.board.invoke("trace_record", sample)

    def read(self, most: int) -> None:
        out, before = self.board.buffer(12 * most), self.recorded
        count = self.board.call("trace_latest", out, most, within=50 * MS)
        expect(0 <= count <= most, f"trace_latest() returned {count} for a buffer of {most}")
        samples = list(struct.iter_unpack("<3i", out.read(12 * count)))
        windows = (
            [(n, -n, 3 * n) for n in range(max(0, newest - min(most, 4)) + 1, newest + 1)]
            for newest in range(before, self.recorded + 1)
        )
        expect(samples in windows, f"it gave {samples}, which were never the latest {most}")


@check("E8")
def gives_the_latest_samples(board: Board) -> None:
    drive = board.model(Drive)
    for more in (0, 1, 2, 1, 1, 6):
        drive.record(more)
        for most in (0, 2, 4, 9):
            drive.read(most)


@check("D1")
def await_sees_new_samples(board: Board) -> None:
    drive = board.model(Drive)
    drive.record(2)
    board.clock.every(200, drive.record)
    returned: list[int] = []
    board.clock.after(10 * MS, lambda: expect(returned, "trace_await() never saw the new samples"))
    board.interrupt(lambda: returned.append(board.invoke("trace_await", 5)))
    waited = drive.recorded - 2
    expect(waited in (5, 6), f"trace_await(5) returned after {waited} samples")


@stress("D3")
def samples_arrive_during_a_read(board: Board) -> None:
    drive = board.model(Drive)
    earlier, burst = board.choose([(3, 2), (5, 1), (5, 16)], "(samples before, during)")
    drive.record(earlier)
    with board.anywhere(lambda: drive.record(burst), most=12):
        drive.read(4)
    drive.read(4)
