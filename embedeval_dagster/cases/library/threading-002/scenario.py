from embedeval_dagster.grading.sdk.freertos.callers import Call
from embedeval_dagster.grading.sdk.freertos.kernel import KernelModel
from embedeval_dagster.scenario import MS, Board, Errno, api, check, expect, expect_equal, stress


class Pumps(KernelModel):
    def setup(self) -> None:
        self.connected: set[int] = set()
        self.result = 0

    @api(isr=False)
    def pump_run(self, source: int, target: int) -> int:
        expect(not self.connected & {source, target}, "two pumps ran on one tank")
        self.connected |= {source, target}
        self.kernel.sleep(10 * MS)
        self.connected -= {source, target}
        return self.result


def start(board: Board) -> Pumps:
    first = board.buffer(24)
    board.memory.pack("6I", first, 1000, 1000, 1000, 1000, 1000, 4500)
    expect_equal(board.call("tanks_init", first), 0, "the result of tanks_init()")
    return board.model(Pumps)


def levels(board: Board) -> list[int]:
    return [board.call("tank_level", tank, within=2 * MS) for tank in range(6)]


@check("F8")
def separate_transfers_overlap(board: Board) -> None:
    pumps = start(board)
    calls = [Call(board, 2, "tank_transfer", *job) for job in ((0, 1, 1000), (2, 5, 500))]
    board.sleep(5 * MS)
    expect_equal(sorted(pumps.connected), [0, 1, 2, 5], "the list of tanks being pumped")
    expect_equal(levels(board), [1000] * 5 + [4500], "the list of levels while pumping")
    expect_equal([call.result() for call in calls], [0, 0], "the list of results")
    expect_equal(levels(board), [0, 2000, 500, 1000, 1000, 5000], "the list of levels")


@check("E8")
def refuses_impossible_transfers(board: Board) -> None:
    start(board)
    refused = {
        Errno.EINVAL: [(2, 2, 1), (6, 0, 1), (0, 6, 1), (0, 1, 0)],
        Errno.ENODATA: [(0, 1, 1001), (0, 1, 2**32 - 1)],
        Errno.ENOSPC: [(0, 5, 501)],
    }
    for error, jobs in refused.items():
        for job in jobs:
            expect_equal(board.call("tank_transfer", *job), -error, f"the result for {job}")
    expect_equal(board.call("tank_transfer", 5, 0, 1), 0, "the result of a later transfer")


@stress("E2")
def carries_on_after_a_pump_fault(board: Board) -> None:
    pumps = start(board)
    for pumps.result in (-Errno.EIO, 0):
        expect_equal(board.call("tank_transfer", 0, 1, 100), pumps.result, "the result")
    expect_equal(levels(board)[:2], [900, 1100], "the list of levels")


@stress("D7")
def waiting_transfers_take_turns(board: Board) -> None:
    start(board)
    jobs = ((0, 1, 300), (0, 2, 400), (0, 3, 400))
    calls = [Call(board, 2 + n, "tank_transfer", *job, after=n * MS) for n, job in enumerate(jobs)]
    results = sorted(call.result() for call in calls)
    expect_equal(results, [-Errno.ENODATA, 0, 0], "the list of results")
    expect_equal(levels(board)[0], 300, "the level of the source")


@stress("D6")
def opposite_transfers_finish(board: Board) -> None:
    start(board)
    results = board.race(
        lambda: board.call("tank_transfer", 1, 4, 100, within=100 * MS),
        lambda: board.call("tank_transfer", 4, 1, 30, within=100 * MS),
        priority=2,
        most=16,
    )
    expect_equal(results, [0, 0], "the list of results")
    expect_equal(levels(board)[1::3], [930, 1070], "the list of levels")
