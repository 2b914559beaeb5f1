from functools import partial
from itertools import pairwise
from random import Random

from embedeval_dagster.grading.sdk.zephyr.threads import spawn
from embedeval_dagster.grading.sdk.zephyr.work import WorkQueues
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Errno,
    Model,
    api,
    check,
    expect,
    expect_equal,
    stress,
)


class Store(Model):
    def setup(self) -> None:
        self.saved = (0, 0, 0, 0)
        self.starts: list[int] = []
        self.failures = 0
        self.failed_at = -1
        self.busy = False

    @api(isr=False)
    def prefs_store_write(self, prefs: int) -> int:
        expect(not self.busy, "prefs_store_write() was entered twice at once")
        self.busy, values = True, self.board.memory.unpack("4I", prefs)
        expect(values != self.saved, "the flash was written with what it already held")
        self.starts.append(self.board.now)
        self.board.sleep(48 * MS)
        expect(self.board.memory.unpack("4I", prefs) == values, "the data changed during a write")
        self.busy = False
        if self.failures:
            self.failures, self.failed_at = self.failures - 1, self.board.now
            return -Errno.EIO
        self.saved = values
        return 0


def change(board: Board, index: int, value: int) -> Store:
    start = board.now
    board.call("prefs_set", index, value)
    expect(board.now - start < 5 * MS, "prefs_set() waited for the flash")
    return board.model(Store)


def start_writing(board: Board, failures: int = 0) -> Store:
    store = change(board, 0, 1)
    store.failures = failures
    expect(board.wait(lambda: store.busy, 300 * MS), "no write began within 300 ms of a change")
    board.sleep(10 * MS)
    return store


@check("F8")
def coalesces_changes(board: Board) -> None:
    for index in range(3):
        store = change(board, index, 10 + index)
        board.sleep(100 * MS)
    board.sleep(2 * SECOND)
    expect_equal(board.call("prefs_flush"), 0, "the result of an idle flush")
    expect_equal((store.saved, len(store.starts)), ((10, 11, 12, 0), 1), "(flash, writes)")
    expect(380 * MS < store.starts[0] < 440 * MS, "the write was not 200 ms after the last change")


@check("F8")
def flush_writes_once(board: Board) -> None:
    store, results = change(board, 1, 5), []
    board.model(WorkQueues).run_soon(lambda: results.append(board.call("prefs_flush")))
    board.sleep(100 * MS)
    expect_equal((results, store.saved), ([0], (0, 5, 0, 0)), "(result, flash) after 100 ms")
    board.sleep(2 * SECOND)
    expect_equal(len(store.starts), 1, "the number of writes for one change")


@check("B2")
def steady_changes_are_saved_each_second(board: Board) -> None:
    board.clock.uptime_offset = (2**32 - 500) * MS
    for value in range(1, 30):
        store = change(board, 0, value)
        board.sleep(130 * MS)
    gaps = [(b - a) // MS for a, b in pairwise([0, *store.starts])]
    expect(len(gaps) >= 3 and all(700 < gap < 1200 for gap in gaps), f"writes came {gaps} ms apart")


@stress("D2")
def change_during_a_write_is_saved(board: Board) -> None:
    store = start_writing(board)
    change(board, 1, 2)
    board.sleep(350 * MS)
    expect_equal(store.saved, (1, 2, 0, 0), "the flash")


@stress("E7")
def failed_write_is_retried(board: Board) -> None:
    store = change(board, 0, 1)
    store.failures = 3
    if board.choose([False, True], "flushed"):
        expect_equal(board.call("prefs_flush"), -Errno.EIO, "the result of a failed flush")
    board.sleep(4 * SECOND)
    expect_equal(store.saved, (1, 0, 0, 0), "the flash, after three failed writes,")
    expect(all(b - a >= 100 * MS for a, b in pairwise(store.starts)), "it retried within 100 ms")


@stress("D7")
def flush_meets_a_background_write(board: Board) -> None:
    failures, second = board.choose([(0, 0), (0, 2), (1, 0)], "(failures, second change)")
    store = start_writing(board, failures)
    if second:
        change(board, 1, second)
    if board.call("prefs_flush", within=130 * MS) == 0:
        expect_equal(store.saved, (1, second, 0, 0), "the flash when prefs_flush() returned 0")
    else:
        expect(failures, "prefs_flush() failed, though no write did")
    board.sleep(2 * SECOND)
    expect_equal(len(store.starts), 1 + bool(failures or second), "the number of writes")


@stress("D2")
def change_races_a_flush(board: Board) -> None:
    store = change(board, 0, 1)
    with board.anywhere(lambda: spawn(board, lambda: change(board, 1, 2), 1), "a change", most=25):
        board.join(spawn(board, lambda: board.call("prefs_flush"), 5))
    board.sleep(400 * MS)
    expect_equal(store.saved, (1, 2, 0, 0), "the flash")


@stress("D9")
def busy_flushers_starve_nobody(board: Board) -> None:
    store, seed = board.model(Store), board.choose(range(4), "sequence")
    random = Random(seed)

    def keep_saving(index: int) -> None:
        for value in range(1, 7):
            board.sleep(random.choice([1, 3, 20]) * MS)
            change(board, index, value)
            store.failures, start = int(seed > 1 and random.random() < 0.3), board.now
            result = board.call("prefs_flush")
            took = (board.now - start) // MS
            expect(took < 130, f"prefs_flush() took {took} ms while other threads flushed too")
            if result:
                expect(store.failed_at >= start, "prefs_flush() failed, but no write during it did")
            else:
                expect(store.saved[index] == value, "prefs_flush() returned 0 for an unsaved value")

    priorities = (1, 2, 3, 9)
    board.join(*(spawn(board, partial(keep_saving, i), p) for i, p in enumerate(priorities)))
    store.failures = 0
    board.sleep(1200 * MS)
    expect_equal(store.saved, (6, 6, 6, 6), "the flash in the end")


@stress("E7")
def background_falls_due_during_a_failing_flush(board: Board) -> None:
    store = change(board, 0, 1)
    store.failures = 1
    board.sleep(170 * MS)
    flusher = spawn(board, lambda: board.call("prefs_flush"), 5)
    if board.choose([False, True], "changed meanwhile:"):
        board.sleep(10 * MS)
        change(board, 0, 2)
    board.join(flusher)
    board.sleep(1200 * MS)
    expect_equal(len(store.starts), 2, "the number of writes, of which the first failed,")
    expect(store.starts[1] - store.failed_at > 90 * MS, "it retried within 100 ms")


@stress("F8")
def value_is_turned_back(board: Board) -> None:
    failures, flushed = board.choose([0, 1], "failures:"), board.choose([False, True], "flushed:")
    change(board, 2, 7)
    change(board, 2, 0)
    board.sleep(1100 * MS)
    store = start_writing(board, failures)
    change(board, 0, 0)
    if flushed:
        expect(board.call("prefs_flush") == 0 or failures, "prefs_flush() failed, but no write did")
    board.sleep(60 * MS if flushed else 1200 * MS)
    expect_equal(store.saved, (0, 0, 0, 0), "the flash, after a change was undone during a write,")
