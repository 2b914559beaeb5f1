from functools import partial
from random import Random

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
        self.wanted_until: dict[int, int] = {}
        self.signed_at: dict[int, int] = {}

    @api(isr=False)
    def scenario_sign(self, digest: int, signature: int) -> int:
        board = self.board
        board.inspect()
        expect(not self.busy, "se_vendor_sign() was entered twice at once")
        self.busy, data = True, board.memory.read(digest, 32)
        expect(data[0] not in self.signed_at, "the chip signed the same digest a second time")
        wanted = board.now < self.wanted_until.get(data[0], 0) + 2 * MS
        expect(wanted, "the chip started on a digest that nobody was waiting for")
        self.digests.append(data[0])
        self.signer = board.scheduler.current
        board.sleep((self.durations_ms.pop(0) if self.durations_ms else 20) * MS)
        expect(board.memory.read(digest, 32) == data, "the digest changed while it was signed")
        board.memory.write(signature, data * 2)
        self.busy = False
        if data[0] == REJECTED:
            return -Errno.EIO
        self.signed_at[data[0]] = board.now
        return 0

    def sign(self, number: int, timeout_ms: int) -> int:
        board, start = self.board, self.board.now
        digest, signature = board.buffer(bytes([number]) * 32), board.buffer(64)
        self.wanted_until[number] = start + timeout_ms * MS
        result = board.call("se_sign", digest, signature, timeout_ms)
        took = (board.now - start) / MS
        on_time = took < timeout_ms + 3 and (result != LATE or took > timeout_ms - 1)
        expect(on_time, f"it returned {result} after {took:.0f} ms of a {timeout_ms} ms timeout")
        missed = result == LATE and self.signed_at.get(number, board.now) < board.now - 3 * MS
        expect(not missed, "se_sign() timed out, though its digest had been signed in time")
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
    priority, second = board.choose([(2, 1), (10, 1), (10, 2)], "(priority, next digest)")

    def sign_three() -> list[int]:
        late = chip.sign(1, 10)
        return [chip.sign(second, 200) if late or second != 1 else 0, chip.sign(3, 200)]

    caller = spawn(board, sign_three, priority, stack_size=400)
    expect(board.wait(lambda: chip.busy, 10 * MS), "an idle chip was not asked within 10 ms")

    def finish() -> None:
        if chip.digests == [1] and chip.busy:
            board.scheduler.wake(chip.signer)

    with board.anywhere(finish, "the chip finished", most=16):
        board.sleep(12 * MS)
    expect_equal(board.join(caller)[0], [0, 0], "the results of the next two requests")
    expect_equal(chip.digests, sorted({1, second, 3}), "the list of digests signed")


@stress("E7")
def retries_never_cost_a_second_signature(board: Board) -> None:
    chip, random = board.model(Element), Random(board.choose(range(6), "sequence"))
    chip.durations_ms = random.choices([20, 20, 45, 130], k=40)

    def keep_signing(number: int) -> None:
        for _ in range(10):
            result = chip.sign(number, random.choice([7, 15, 33, 70]))
            expect(result in (0, LATE), f"se_sign() returned {result}, which the chip never did")
            number += result == 0 or random.random() < 0.35
            if pause := random.choice([0, 0, 30, 300]):
                board.sleep(pause * MS)
        expect_equal(chip.sign(number, 5000), 0, "the result with a timeout of 5 s")

    firsts = {2: 1, 6: 21, 10: 41}
    board.join(*(spawn(board, partial(keep_signing, firsts[p]), p, stack_size=400) for p in firsts))


@stress("C5")
def late_signature_outlasts_other_threads(board: Board) -> None:
    chip = board.model(Element)

    def come_back(number: int) -> list[int]:
        first = chip.sign(number, 5)
        board.sleep(600 * MS)
        return [first, chip.sign(number, 5)]

    def give_up_often() -> None:
        for number in range(10, 27):
            chip.sign(number, 5)
            board.sleep(25 * MS)

    patient = []
    for number in (1, 2):
        patient.append(spawn(board, partial(come_back, number), 5, stack_size=400))
        board.sleep(30 * MS)
    spawn(board, give_up_often, 3, stack_size=400)
    expect_equal(board.join(*patient), [[LATE, 0]] * 2, "the results of two threads that came back")
