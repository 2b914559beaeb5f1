"""One priority scheduler for every RTOS. A thread is a greenlet, so models can simply block."""

import itertools
import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from greenlet import getcurrent, greenlet

from embedeval_dagster.grading.machine import layout
from embedeval_dagster.grading.machine.chip import Chip
from embedeval_dagster.grading.machine.stack import Stack
from embedeval_dagster.grading.verdict import Failure, Ungraded

if TYPE_CHECKING:
    from embedeval_dagster.grading.machine.board import Board
    from embedeval_dagster.grading.machine.waiting import Mutex


class Context:
    """What code runs in: a thread or an interrupt."""

    def __init__(self, name: str, stack: Stack) -> None:
        self.name = name
        self.stack = stack
        self.masked = False
        # Firmware calls under way, and the times that it has blocked.
        self.nesting = 0
        self.waits = 0


class Thread(Context):
    def __init__(self, name: str, stack: Stack, priority: float, runner: greenlet) -> None:
        super().__init__(name, stack)
        # Higher is more urgent. Each SDK maps its own scale onto this one.
        self.base_priority = priority
        # While above zero, it runs until it blocks or yields.
        self.preemption_locks = 0
        self.suspended = False
        self.finished = False
        self.result: object = None
        self.waiting_for: str | None = None
        self.wakes_when: Callable[[], object] | None = None
        self.mutexes: list[Mutex] = []
        self.wants: Mutex | None = None
        self.runner = runner

    @property
    def priority(self) -> float:
        """Its own, or that of a thread that waits for one of its mutexes."""
        if not self.mutexes:
            return self.base_priority
        chain = [self]
        for thread in chain:  # It grows as waiters are found. Timed waits can form a cycle.
            inheriting = [mutex for mutex in thread.mutexes if mutex.inherits]
            chain += [t for mutex in inheriting for t in mutex.waiters.threads if t not in chain]
        return max(thread.base_priority for thread in chain)


class Scheduler:
    def __init__(self, board: "Board", chip: Chip) -> None:
        self._board, self._chip = board, chip
        self._slots_taken: set[int] = set()
        # The scenario is a thread too. Between calls it is the outside world, and outranks all.
        self.scenario = Thread("the caller", self.new_stack(None), math.inf, getcurrent())
        self.current = self.scenario
        # In the order in which equal priorities get their turn.
        self.threads = [self.scenario]
        # If set, equal priorities take turns of this many microseconds.
        self.time_slice: int | None = None
        self._turn_began = 0
        self._turn_over = False
        self._idle = False
        self._runners: list[greenlet] = []

    def new_stack(self, limit: int | None) -> Stack:
        slot = next(slot for slot in itertools.count() if slot not in self._slots_taken)
        if slot == layout.STACK_COUNT:
            raise Ungraded(f"more than {layout.STACK_COUNT} threads are not modelled")
        self._slots_taken.add(slot)
        return Stack(self._chip, slot, limit)

    def spawn(
        self,
        body: Callable[[], object],
        priority: float = 0,
        name: str = "a thread",
        stack_size: int | None = None,
    ) -> Thread:
        """Make a ready thread. Its body is Python, which enters firmware by `board.invoke`."""

        def run() -> None:
            thread.result = body()
            self.end(thread)

        runner = greenlet(run, parent=self.scenario.runner)
        thread = Thread(name, self.new_stack(stack_size), priority, runner)
        self.threads.append(thread)
        self._runners.append(runner)
        return thread

    def end(self, thread: Thread) -> None:
        """Finish or abort a thread. For the current one this does not return."""
        if thread is self.scenario:
            raise Failure("crash", "F8", "the code ended the thread that called it")
        if not thread.finished:
            thread.stack.check(thread.name)
            thread.finished = True
            self.threads.remove(thread)
            if thread is self.current and not self._board.in_interrupt:
                self._run_next()
            elif thread is not self.current:
                self._slots_taken.discard(thread.stack.slot)

    def block(
        self, what: str, timeout: int | None, until: Callable[[], object] | None = None
    ) -> None:
        """Sleep until `wake`, the timeout or the condition. None waits for ever."""
        board, thread = self._board, self.current
        if board.in_interrupt:
            raise Failure("blocking_in_isr", "D5", f"an interrupt handler waited for {what}")
        thread.waits += 1
        thread.waiting_for, thread.wakes_when = what, until
        timer = None if timeout is None else board.clock.after(timeout, lambda: self.wake(thread))
        self._run_next()
        if timer:
            timer.cancel()

    def wake(self, thread: Thread) -> None:
        if thread.waiting_for is not None and not thread.finished:
            thread.waiting_for = thread.wakes_when = None
            self._to_back(thread)

    def yield_now(self) -> None:
        """Let every ready thread of the same or a higher priority run first."""
        self._to_back(self.current)
        self._run_next()

    def end_turn(self) -> None:
        """As a time slice does: switch to an equal thread as soon as preemption is allowed."""
        self._turn_over = True

    def has_rival(self) -> bool:
        """Whether ending the current turn now would switch threads at once."""
        current = self.current
        if current.masked or current.preemption_locks:
            return False
        return any(t is not current and t.priority == current.priority for t in self._ready())

    def outranked(self) -> bool:
        """Whether another thread is due to take the CPU now."""
        current = self.current
        if self._idle or self._board.in_interrupt:
            return False
        if current.suspended or current.finished:
            return True
        if len(self.threads) == 1 or current.masked or current.preemption_locks:
            return False
        if self.time_slice and self._board.clock.now - self._turn_began >= self.time_slice:
            self._turn_over = True
        if self._turn_over:
            self._turn_over, self._turn_began = False, self._board.clock.now
            self._to_back(current)
        return self._most_urgent() is not current

    def preempt(self) -> None:
        if self.outranked():
            self._run_next()

    def shut_down(self) -> None:
        """Unwind the threads now; left to the garbage collector, they would disturb a later run."""
        for runner in self._runners:
            runner.throw()

    def _to_back(self, thread: Thread) -> None:
        self.threads.remove(thread)
        self.threads.append(thread)

    def _ready(self) -> list[Thread]:
        for thread in [t for t in self.threads if t.wakes_when and t.wakes_when()]:
            self.wake(thread)
        return [t for t in self.threads if t.waiting_for is None and not t.suspended]

    def _most_urgent(self) -> Thread | None:
        return max(self._ready(), key=lambda thread: thread.priority, default=None)

    def _run_next(self) -> None:
        board, thread = self._board, self.current
        # The mask belongs to the thread, so interrupts are taken while it sleeps.
        masked, thread.masked, self._idle = thread.masked, False, True
        if thread.waiting_for is not None:
            board.checkpoint()
        while (chosen := self._most_urgent()) is None:
            board.cpu.spend()
            board.clock.skip()
            board.checkpoint()
        thread.masked, self._idle = masked, False
        if chosen is not thread:
            registers = self._chip.uc.context_save()
            self.current = board.context = chosen
            self._turn_over, self._turn_began = False, board.clock.now
            if thread.finished:
                self._slots_taken.discard(thread.stack.slot)
            chosen.runner.switch()
            self._chip.uc.context_restore(registers)
            board.cpu.interrupted = True
