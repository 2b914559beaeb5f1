from dataclasses import dataclass, field
from functools import partial
from random import Random

from embedeval_dagster.grading.sdk.zephyr.threads import spawn
from embedeval_dagster.scenario import MS, Board, Errno, Thread, check, expect, expect_equal, stress

REFUSED = -Errno.EAGAIN


def request(board: Board, ma: int, timeout_ms: int, priority: int = 5) -> Thread:
    thread = spawn(board, lambda: board.call("budget_take", ma, timeout_ms), priority)
    board.sleep(2 * MS)
    return thread


def give(board: Board, ma: int) -> None:
    board.interrupt(lambda: board.invoke("budget_give", ma))


def expect_free(board: Board, ma: int) -> None:
    expect(board.call("budget_take", ma, 0) == 0, f"{ma} mA should be free, but were refused")
    expect(board.call("budget_take", 1, 0) == REFUSED, "more than the budget was handed out")


@check("E8")
def reserves_within_the_budget(board: Board) -> None:
    for ma, wanted in ((0, -Errno.EINVAL), (501, -Errno.EINVAL), (300, 0), (201, REFUSED)):
        expect_equal(board.call("budget_take", ma, 0), wanted, f"the result for {ma} mA")
    board.call("budget_give", 100)
    expect_free(board, 300)


@check("D9")
def serves_in_order_of_arrival(board: Board) -> None:
    expect_free(board, 500)
    waiting = [request(board, ma, 500, p) for ma, p in ((300, 9), (50, 1), (50, 5), (200, 2))]
    give(board, 100)
    expect_equal(board.call("budget_take", 10, 0), REFUSED, "the result of jumping the queue")
    board.sleep(5 * MS)
    expect(not any(t.finished for t in waiting), "a request was served before an earlier one")
    give(board, 300)
    board.sleep(5 * MS)
    expect_equal([t.result for t in waiting], [0, 0, 0, None], "the results once 400 mA are free")


@stress("D7")
def timeout_lets_the_next_one_in(board: Board) -> None:
    board.call("budget_take", 400, 0)
    waiting = [request(board, 300, 20), request(board, 60, 500), request(board, 40, 500)]
    board.sleep(20 * MS)
    expect_equal([t.result for t in waiting], [REFUSED, 0, 0], "the results after 26 ms")


@stress("B1")
def small_returns_do_not_extend_a_timeout(board: Board) -> None:
    expect_free(board, 500)
    first, second = request(board, 400, 500), request(board, 300, 20)
    for _ in range(4):
        expect(not second.finished, "a request gave up early")
        give(board, 10)
        board.sleep(5 * MS)
    board.sleep(3 * MS)
    expect_equal(second.result, REFUSED, "the result of a 20 ms request after 25 ms")
    give(board, 360)
    expect_equal(board.join(first, within=5 * MS), [0], "the result of the request before it")


@stress("D7")
def return_races_a_request_and_its_timeout(board: Board) -> None:
    expect_free(board, 500)
    early = []

    def give_back() -> None:
        early.append(board.now < 4 * MS)
        give(board, 500)

    with board.anywhere(give_back, most=60):
        result = board.call("budget_take", 200, 5)
    expect(result == 0 or not early[0], "it timed out, though the current came back in time")
    expect_free(board, 500 if result else 300)


@stress("D9")
def starved_thread_holds_nobody_up(board: Board) -> None:
    board.call("budget_take", 400, 0)
    starved, urgent = request(board, 300, 20, 9), request(board, 60, 500, 2)
    spawn(board, lambda: board.busy_wait(90 * MS), 5)
    board.sleep(20 * MS)
    expect(urgent.result == 0, "a request still waited behind one whose time was up")
    give(board, 400)
    expect_equal(board.join(starved), [REFUSED], "the result when the current came too late")


@dataclass(eq=False)
class Request:
    ma: int
    until_ms: int
    thread: Thread
    result: int | None = None


@dataclass
class Line:
    """What the task's rules lead to."""

    used: int = 0
    limit: int = 500
    waiting: list[Request] = field(default_factory=list)

    def settle(self, now_ms: int) -> None:
        blocked = False
        for each in self.waiting:
            if not blocked and self.used + each.ma <= self.limit:
                self.used, each.result = self.used + each.ma, 0
            elif now_ms >= each.until_ms:
                each.result = REFUSED
            else:
                blocked |= each.ma <= self.limit
        self.waiting = [each for each in self.waiting if each.result is None]


@stress("D7")
def follows_the_rules_of_the_line(board: Board) -> None:
    """One thing happens in each step of 4 ms: a call, or the end of one request's time."""
    random, line = Random(board.choose(range(6), "sequence")), Line()
    calls: list[Request] = []
    busy, origin, last = None, board.now, "the start"
    for now in range(0, 480, 4):
        starving, kind = busy is not None and not busy.finished, random.random()
        ends = {each.until_ms for each in line.waiting}
        if now in ends or now > 400:
            last = "a timeout"
        elif kind < 0.5 and len(calls) < 6:
            ma, timeout = random.choice([50, 100, 200, 300]), random.choice([0, 12, 24, 48])
            while now + timeout in ends:
                timeout += 4
            priority = random.choice([1, 3] if starving else [2, 7, 9])
            thread = spawn(board, partial(board.call, "budget_take", ma, timeout), priority)
            calls.append(Request(ma, now + timeout, thread))
            line.waiting.append(calls[-1])
            last = f"a request for {ma} mA"
        elif kind < 0.75 and (held := line.used - sum(c.ma for c in calls if c.result == 0)):
            ma = min(held, random.choice([50, 150, 300]))
            give(board, ma)
            line.used, last = line.used - ma, f"the return of {ma} mA"
        elif kind < 0.88:
            line.limit = random.choice([0, 100, 250, 500, 500])
            board.interrupt(partial(board.invoke, "budget_set_limit", line.limit))
            last = f"a limit of {line.limit} mA"
        elif not starving:
            busy, starving = spawn(board, lambda: board.busy_wait(39 * MS), 5), True
        line.settle(now)
        board.sleep(origin + (now + 4) * MS - board.now)
        for each in calls:
            if each.thread.finished or not starving or each.thread.base_priority > -5:
                what = f"after {last} at {now} ms, the result for {each.ma} mA (None: it waits)"
                expect_equal(each.thread.result, each.result, what)
        calls = [each for each in calls if not each.thread.finished]
