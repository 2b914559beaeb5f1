"""Threads, sleeping and the scheduler lock. Zephyr's priority p is the machine's -p."""

import math
from collections.abc import Callable

from embedeval_dagster.grading.machine.arguments import I32, I64
from embedeval_dagster.grading.machine.board import Board
from embedeval_dagster.grading.machine.clock import MS
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.machine.scheduler import Thread
from embedeval_dagster.grading.machine.waiting import WaitQueue
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.timeouts import FOREVER, TICK, timeout_us, wait_us
from embedeval_dagster.grading.verdict import Failure

_PRIORITIES = range(-16, 15)
_TIME_SLICE = 20 * MS
_SCHEDULER_LOCK = "scheduler lock"


def spawn(
    board: Board,
    body: Callable[[], object],
    priority: int = 0,
    name: str = "a thread",
    stack_size: int | None = None,
) -> Thread:
    """A ready thread at a Zephyr priority. A negative one makes it cooperative."""
    thread = board.scheduler.spawn(body, -priority, name, stack_size)
    thread.preemption_locks = int(priority < 0)
    return thread


def _checked(priority: int) -> int:
    if priority not in _PRIORITIES:
        raise Failure("crash", "F3", f"{priority} is not a valid thread priority")
    return priority


class Threads(Model):
    eager = True

    def setup(self) -> None:
        self.board.scheduler.time_slice = _TIME_SLICE
        self.by_id: dict[int, Thread] = {}
        self._unstarted: set[Thread] = set()
        self._names: dict[int, int] = {}
        self._stacks: dict[int, Thread] = {}
        self._sleepers = WaitQueue(self.board, "the end of a sleep")

    def create(
        self, tid: int, stack: int, size: int, body: Callable[[], object], priority: int, name: str
    ) -> Thread:
        if any(t and not t.finished for t in (self.by_id.get(tid), self._stacks.get(stack))):
            detail = "a thread was created on the struct or stack of one that has not ended"
            raise Failure("thread_reused", "C5", detail)
        self.board.memory.read(stack, size)
        thread = spawn(self.board, body, _checked(priority), name, size)
        self.by_id[tid] = self._stacks[stack] = thread
        return thread

    @api("k_thread_create", "K_THREAD_DEFINE", isr=False)
    def create_and_start(
        self,
        tid: int,
        stack: int,
        size: int,
        entry: int,
        p1: int,
        p2: int,
        p3: int,
        priority: I32,
        _options: int,
        delay: I64,
    ) -> int:
        board = self.board
        thread = self.create(
            tid, stack, size, lambda: board.invoke(entry, p1, p2, p3), priority, "its own thread"
        )
        if (wait := timeout_us(board, delay)) != 0:
            thread.suspended = True
            self._unstarted.add(thread)
            if wait is not None:
                board.clock.after(wait, lambda: self._start(thread))
        return tid

    @api()
    def k_thread_start(self, tid: int) -> None:
        self._start(self._thread(tid))

    @api()
    def k_thread_abort(self, tid: int) -> None:
        self.board.scheduler.end(self._thread(tid))

    @api()
    def k_thread_join(self, tid: int, timeout: I64) -> int:
        thread, wait = self._thread(tid), wait_us(self.board, timeout, "k_thread_join")
        if thread is self.board.context and wait != 0:
            return -Errno.EDEADLK
        if self.board.wait(lambda: thread.finished, wait, "a thread to end"):
            return 0
        return -Errno.EBUSY if wait == 0 else -Errno.EAGAIN

    @api()
    def k_thread_suspend(self, tid: int) -> None:
        self._thread(tid).suspended = True

    @api()
    def k_thread_resume(self, tid: int) -> None:
        thread = self._thread(tid)
        thread.suspended = thread in self._unstarted

    @api()
    def k_thread_priority_get(self, tid: int) -> int:
        priority = self._thread(tid).priority
        return 0 if math.isinf(priority) else -int(priority)

    @api(isr=False)
    def k_thread_priority_set(self, tid: int, priority: I32) -> None:
        thread = self._thread(tid)
        if thread is not self.board.scheduler.scenario:
            locks = self.board.ledger.holds(_SCHEDULER_LOCK, thread)
            thread.preemption_locks = int(priority < 0) + locks
        if not math.isinf(thread.base_priority):
            thread.base_priority = -_checked(priority)

    @api()
    def k_thread_name_set(self, tid: int, name: str) -> int:
        self._names[tid or self.k_current_get()] = self.board.buffer(name.encode("latin-1") + b"\0")
        return 0

    @api()
    def k_thread_name_get(self, tid: int) -> int:
        return self._names.get(tid, 0)

    @api()
    def k_current_get(self) -> int:
        current = self.board.scheduler.current
        tid = next((tid for tid, thread in self.by_id.items() if thread is current), None)
        if tid is None:
            self.by_id[tid := self.board.buffer(4)] = current
        return tid

    @api(isr=False)
    def k_sleep(self, timeout: I64) -> int:
        left = self._sleep(timeout)
        return FOREVER if timeout == FOREVER else -(-left // MS)

    @api(isr=False)
    def k_msleep(self, ms: I32) -> int:
        return self.k_sleep(max(ms, 0) * MS // TICK)

    @api(isr=False)
    def k_usleep(self, us: I32) -> int:
        return self._sleep(-(-max(us, 0) // TICK))

    @api()
    def k_wakeup(self, tid: int) -> None:
        if (thread := self._thread(tid)) in self._sleepers.threads:
            self._sleepers.wake(thread)

    @api()
    def k_busy_wait(self, us: int) -> None:
        self.board.busy_wait(us)

    @api(isr=False)
    def k_yield(self) -> None:
        self.board.scheduler.yield_now()

    @api()
    def k_can_yield(self) -> int:
        return not self.board.in_interrupt

    @api()
    def k_is_preempt_thread(self) -> int:
        return not (self.board.in_interrupt or self.board.scheduler.current.preemption_locks)

    @api(isr=False)
    def k_sched_lock(self) -> None:
        thread = self.board.scheduler.current
        thread.preemption_locks += not self.board.ledger.holds(_SCHEDULER_LOCK, thread)
        self.board.ledger.acquire(_SCHEDULER_LOCK, thread)

    @api(isr=False)
    def k_sched_unlock(self) -> None:
        thread = self.board.scheduler.current
        self.board.ledger.release(_SCHEDULER_LOCK, thread)
        thread.preemption_locks -= not self.board.ledger.holds(_SCHEDULER_LOCK, thread)

    def _sleep(self, timeout: int) -> int:
        """Gives the microseconds that were left when it was woken."""
        wait, start = wait_us(self.board, timeout, "k_sleep"), self.board.now
        if wait == 0:
            self.k_yield()
        woken = self._sleepers.wait(wait)
        return max(0, start + wait - self.board.now) if woken and wait else 0

    def _start(self, thread: Thread) -> None:
        if thread in self._unstarted:
            self._unstarted.remove(thread)
            thread.suspended = False

    def _thread(self, tid: int) -> Thread:
        if tid not in self.by_id:
            raise Failure("uninitialised_object", "A1", "a thread was used before it was created")
        return self.by_id[tid]
