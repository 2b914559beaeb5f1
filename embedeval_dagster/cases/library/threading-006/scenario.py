from collections.abc import Callable
from functools import partial
from itertools import product
from random import Random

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

A, B, C = 0x10, 0x20, 0x30
STUCK = -Errno.EDEADLK


class Bus(Model):
    def setup(self) -> None:
        self.calls: list[tuple[int, int]] = []
        self.running: list[int] = []
        self.freed: set[int] = set()
        # What a listener does, by context and event.
        self.actions: dict[tuple[int, int], Callable[[], object]] = {}

    @api()
    def scenario_heard(self, event: int, context: int) -> None:
        expect(context not in self.freed, "a listener was called after its context was freed")
        self.calls.append((context, event))
        self.running.append(context)
        self.actions.get((context, event), lambda: None)()
        self.running.remove(context)

    def call(self, function: str, context: int) -> int:
        return self.board.call(function, self.board.address_of("scenario_listener"), context)

    def add(self, *contexts: int) -> None:
        for context in contexts:
            expect_equal(self.call("bus_subscribe", context), 0, "the result of subscribing")

    def remove(self, context: int) -> int:
        result = self.call("bus_unsubscribe", context)
        if result != STUCK:
            expect(context not in self.running, "bus_unsubscribe() returned while the listener ran")
            self.freed.add(context)
        return result

    def publish(self, event: int, priority: int = 5) -> Thread:
        return spawn(self.board, lambda: self.board.call("bus_publish", event), priority)


@check("F8")
def delivers_to_subscribers(board: Board) -> None:
    bus = board.model(Bus)
    bus.add(1, 2, 3, 4)
    expect_equal(bus.call("bus_subscribe", 5), -Errno.ENOMEM, "the result of a fifth subscription")
    expect_equal([bus.remove(2), bus.remove(2)], [0, -Errno.ENOENT], "unsubscribing twice")
    bus.add(5)
    board.call("bus_publish", 7)
    expect_equal(sorted(bus.calls), [(1, 7), (3, 7), (4, 7), (5, 7)], "the (context, event) list")


@check("D6")
def listeners_unsubscribe_each_other(board: Board) -> None:
    bus = board.model(Bus)
    bus.add(A, B)

    def remove_both() -> None:
        board.call("bus_publish", 2)
        wanted = [STUCK if context in bus.running else 0 for context in (A, B)]
        expect_equal([bus.remove(A), bus.remove(B)], wanted, "unsubscribing both from one of them")

    bus.actions = {(A, 1): remove_both, (B, 1): remove_both}
    board.call("bus_publish", 1)
    expect_equal([event for _, event in bus.calls], [1, 2, 2], "the list of events heard")
    bus.add(1, 2, 3, 4)


@stress("D9")
def slow_listener_holds_nobody_up(board: Board) -> None:
    bus = board.model(Bus)
    bus.add(A, B)
    bus.actions[A, 1] = lambda: board.sleep(200 * MS)
    bus.publish(1)
    board.sleep(MS)
    board.call("bus_publish", 2)
    bus.add(3)
    bus.remove(B)
    expect(board.now < 20 * MS, "another thread had to wait for a slow listener")


@stress("D10")
def unsubscribe_waits_for_every_call(board: Board) -> None:
    bus = board.model(Bus)
    bus.add(A)
    bus.actions = {(A, 1): lambda: board.sleep(20 * MS), (A, 2): lambda: board.sleep(10 * MS)}
    bus.publish(1)
    bus.publish(2)
    board.sleep(MS)
    results = board.join(*(spawn(board, lambda: bus.remove(A), 2) for _ in range(2)))
    expect(0 in results, "neither of two threads unsubscribed the listener")


@stress("D10")
def listener_that_left_may_still_be_running(board: Board) -> None:
    bus = board.model(Bus)
    bus.add(A)

    def leave_and_linger() -> None:
        bus.call("bus_unsubscribe", A)
        board.sleep(10 * MS)

    bus.actions[A, 1] = leave_and_linger
    bus.publish(1)
    board.sleep(MS)
    expect_equal(bus.remove(A), -Errno.ENOENT, "the result for a listener that removed itself")


@stress("D6")
def listener_unsubscribes_itself_in_two_threads(board: Board) -> None:
    bus = board.model(Bus)
    bus.add(A)

    def linger_and_leave() -> None:
        board.sleep(MS)
        bus.call("bus_unsubscribe", A)

    bus.actions[A, 1] = linger_and_leave
    board.join(bus.publish(1), bus.publish(1), within=50 * MS)
    bus.add(1, 2, 3, 4)


@stress("D10")
def slot_is_reused_before_the_remover_wakes(board: Board) -> None:
    bus = board.model(Bus)
    bus.add(A)
    bus.actions = {(A, 1): lambda: board.sleep(5 * MS), (B, 2): lambda: board.sleep(200 * MS)}

    def publish_to_each() -> None:
        board.call("bus_publish", 1)
        bus.add(B)
        board.call("bus_publish", 2)

    spawn(board, publish_to_each)
    board.sleep(MS)
    board.join(spawn(board, lambda: bus.remove(A), 8))
    expect(board.now < 50 * MS, "bus_unsubscribe() waited for another subscription's listener")
    board.call("bus_publish", 3)
    expect((B, 3) in bus.calls, "the new subscription was lost")


@stress("D10")
def unsubscribe_races_publish(board: Board) -> None:
    bus, removers = board.model(Bus), []
    bus.add(A, B)
    with board.anywhere(
        lambda: removers.append(spawn(board, lambda: bus.remove(A), 1)), "unsubscribe", most=30
    ):
        board.join(bus.publish(1))
    board.join(*removers)
    expect_equal(bus.calls.count((B, 1)), 1, "the number of calls to the other listener")


# The listeners that each of four threads is inside, the outer one first.
INSIDE = ((1,), (2,), (3, 4), (2,))
TARGETS: list[tuple[int, ...]] = [(2, 3, 1, 1), (3, 1, 2, 4), (2, 1, 1, 3), (2, 2, 1, 3)]
TARGETS += [(4, 4, 2, 1), *Random(6).sample(list(product((1, 2, 3, 4), repeat=4)), 10)]


@stress("D6")
def listeners_wait_for_each_other(board: Board) -> None:
    bus, targets = board.model(Bus), board.choose(TARGETS, "four threads unsubscribe")
    bus.add(1, 2, 3, 4)
    awaited: dict[int, int] = {}

    def needs(context: int, thread: int) -> bool:
        callers = [other for other, inside in enumerate(INSIDE) if context in inside]
        return thread in callers or any(needs(awaited[t], thread) for t in callers if t in awaited)

    def unsubscribe(thread: int) -> None:
        board.sleep((thread + 1) * 2 * MS)
        stuck = needs(targets[thread], thread)
        if not stuck:
            awaited[thread] = targets[thread]
        result = bus.remove(targets[thread])
        what = f"unsubscribing {targets[thread]} from inside {INSIDE[thread]} gave {result}"
        expect((result == STUCK) == stuck, f"{what}, though it could {'not ' * stuck}have waited")
        board.sleep(10 * MS)

    for thread, inside in enumerate(INSIDE):
        bus.actions[inside[-1], thread] = partial(unsubscribe, thread)
    bus.actions[3, 9] = lambda: board.call("bus_publish", 2)
    board.join(*(bus.publish(event, 2 + event % 5) for event in (0, 1, 9, 3)), within=500 * MS)
    bus.calls.clear()
    board.call("bus_publish", 20)
    left = {context for context, _ in bus.calls}
    expect_equal(left, {1, 2, 3, 4} - set(targets), "the set of listeners that are still called")


@stress("D6")
def finished_wait_is_no_deadlock(board: Board) -> None:
    bus, results = board.model(Bus), []
    bus.add(A, B)
    bus.actions = {
        (A, 1): lambda: board.sleep(5 * MS),
        (B, 2): lambda: results.append(bus.remove(A)),
        (C, 3): lambda: results.append(bus.remove(B)),
    }

    def publish_to_each() -> None:
        board.call("bus_publish", 1)
        bus.add(C)
        board.call("bus_publish", 3)

    urgent = spawn(board, publish_to_each, 1)
    board.sleep(MS)
    board.join(urgent, bus.publish(2, 8), within=500 * MS)
    expect_equal(results, [0, 0], "the results of two waits, one after the other,")
