from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.grading.sdk.zephyr.threads import spawn
from embedeval_dagster.scenario import (
    MS,
    Board,
    Errno,
    Model,
    Thread,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

LATE, REJECTED = -Errno.ETIMEDOUT, 66


class Element(Model):
    """A digest is one number repeated. The chip rejects the number REJECTED."""

    def setup(self) -> None:
        self.board.model(Heap).capacity = 0
        self.digests: list[int] = []
        self.durations_ms: list[int] = []
        self.busy = False

    @api(isr=False)
    def scenario_sign(self, digest: int, signature: int) -> int:
        board = self.board
        board.inspect()
        expect(not self.busy, "se_vendor_sign() was entered twice at once")
        self.busy, data = True, board.memory.read(digest, 32)
        self.digests.append(data[0])
        self.signer = board.scheduler.current
        board.sleep((self.durations_ms.pop(0) if self.durations_ms else 20) * MS)
        expect(board.memory.read(digest, 32) == data, "the digest changed while it was signed")
        board.memory.write(signature, data * 2)
        self.busy = False
        return -Errno.EIO if data[0] == REJECTED else 0

    def sign(self, number: int, timeout_ms: int) -> int:
        board, start = self.board, self.board.now
        digest, signature = board.buffer(bytes([number]) * 32), board.buffer(64)
        result = board.call("se_sign", digest, signature, timeout_ms)
        took = (board.now - start) / MS
        on_time = took < timeout_ms + 3 and (result != LATE or took > timeout_ms - 1)
        expect(on_time, f"it returned {result} after {took:.0f} ms of a {timeout_ms} ms timeout")
        right = result or signature.read() == bytes([number]) * 64
        expect(right, "se_sign() returned 0 without the signature of its digest")
        board.memory.free(digest)
        board.memory.free(signature)
        return result

    def caller(self, priority: int, *requests: tuple[int, int]) -> Thread:
        return spawn(
            self.board, lambda: [self.sign(*each) for each in requests], priority, stack_size=400
        )


@check("E1")
def signs_for_three_threads(board: Board) -> None:
    chip = board.model(Element)
    callers = [chip.caller(2, (1, 200)), chip.caller(5, (REJECTED, 200)), chip.caller(9, (3, 200))]
    expect_equal(board.join(*callers), [[0], [-Errno.EIO], [0]], "the results")
    expect_equal(sorted(chip.digests), [1, 3, REJECTED], "the list of digests signed")


@stress("C5")
def late_result_goes_to_nobody(board: Board) -> None:
    chip = board.model(Element)
    chip.durations_ms = [100]
    results = board.join(chip.caller(5, (REJECTED, 30), (2, 200)))
    expect_equal(results, [[LATE, 0]], "the results of a slow request and the next")


@stress("B1")
def waiting_for_a_turn_counts(board: Board) -> None:
    chip = board.model(Element)
    chip.durations_ms = [40, 40]
    first = chip.caller(5, (1, 100))
    board.sleep(MS)
    expect_equal(board.join(first, chip.caller(5, (2, 60))), [[0], [LATE]], "the results")


@stress("E7")
def many_timeouts_during_housekeeping(board: Board) -> None:
    chip = board.model(Element)
    chip.durations_ms = [500]
    results = board.join(chip.caller(5, *[(n, 10) for n in range(1, 21)], (21, 900)))
    expect_equal(results, [[LATE] * 20 + [0]], "the results")
    expect_equal(chip.digests, [1, 21], "the list of digests signed")


@stress("D10")
def chip_finishes_as_the_caller_gives_up(board: Board) -> None:
    chip = board.model(Element)
    chip.durations_ms = [100]
    caller = chip.caller(board.choose([2, 10], "priority"), (1, 10), (2, 200), (3, 200))
    expect(board.wait(lambda: chip.busy, 10 * MS), "an idle chip was not asked within 10 ms")

    def finish() -> None:
        if chip.digests == [1] and chip.busy:
            board.scheduler.wake(chip.signer)

    with board.anywhere(finish, "the chip finished", most=25):
        board.sleep(12 * MS)
    expect_equal(board.join(caller)[0][1:], [0, 0], "the results of the next two requests")
    expect_equal(chip.digests, [1, 2, 3], "the list of digests signed")
