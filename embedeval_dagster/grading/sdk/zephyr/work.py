"""Work queues and work items, with the kernel's rules for submitting, cancelling and flushing."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from embedeval_dagster.grading.machine.arguments import I32, I64
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.machine.scheduler import Thread
from embedeval_dagster.grading.machine.waiting import WaitQueue
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.objects import KernelObjects
from embedeval_dagster.grading.sdk.zephyr.threads import Threads, spawn
from embedeval_dagster.grading.sdk.zephyr.timeouts import (
    FOREVER,
    NO_WAIT,
    Timeout,
    expiry_tick,
    wait_us,
)
from embedeval_dagster.grading.sdk.zephyr.timers import Uptime
from embedeval_dagster.grading.verdict import Failure

_RUNNING, _CANCELING, _QUEUED, _DELAYED = 1, 2, 4, 8
_SYSTEM_PRIORITY, _SYSTEM_STACK = -1, 1024
_HANDLER = 4

Job = Callable[[], object]


@dataclass(eq=False)
class WorkQueue:
    idle: WaitQueue
    drained: WaitQueue
    yields: bool = True
    jobs: deque[Job] = field(default_factory=deque)
    thread: Thread | None = None
    draining: bool = False
    plugged: bool = False

    def add(self, job: Job, position: int | None = None) -> None:
        self.jobs.insert(len(self.jobs) if position is None else position, job)
        self.idle.wake_one()


class WorkQueues(Model):
    def setup(self) -> None:
        self._queues: dict[int, WorkQueue] = {}

    @property
    def system(self) -> int:
        return self.board.image.symbols.get("k_sys_work_q", -1)

    def get(self, address: int) -> WorkQueue | None:
        """None if it has not been started. The system's queue starts on first use."""
        if address == self.system and address not in self._queues:
            queue = self._new(address)
            name = "the system work queue"
            queue.thread = spawn(
                self.board, lambda: self._serve(queue), _SYSTEM_PRIORITY, name, _SYSTEM_STACK
            )
            self.board.model(Threads).by_id[address] = queue.thread
        return self._queues.get(address)

    def run_soon(self, job: Job) -> None:
        """For models: run Python code, which may invoke firmware, on the system work queue."""
        if queue := self.get(self.system):
            queue.add(job)

    @api()
    def k_work_queue_init(self, address: int) -> None:
        if address in self._queues:
            raise Failure("reinitialised", "D10", "a running work queue was initialised again")

    @api(isr=False)
    def k_work_queue_start(
        self, address: int, stack: int, size: int, priority: I32, config: int
    ) -> None:
        queue = self._new(address)
        queue.yields = not (config and self.board.memory.unpack("?", config + 4)[0])
        queue.thread = self.board.model(Threads).create(
            address, stack, size, lambda: self._serve(queue), priority, "its own work queue"
        )

    @api(isr=False)
    def k_work_queue_drain(self, address: int, plug: bool) -> int:
        queue = self.get(address)
        if queue is None or (queue.idle.threads and not plug):
            return 0
        queue.draining, queue.plugged = True, queue.plugged or plug
        queue.idle.wake_one()
        queue.drained.wait(None)
        return 1

    @api()
    def k_work_queue_unplug(self, address: int) -> int:
        queue = self.get(address)
        if queue is None or not queue.plugged:
            return -Errno.EALREADY
        queue.plugged = False
        return 0

    @api()
    def k_work_queue_thread_get(self, address: int) -> int:
        self.get(address)
        return address

    def _new(self, address: int) -> WorkQueue:
        waiters = WaitQueue(self.board, "work"), WaitQueue(self.board, "a work queue to drain")
        self._queues[address] = WorkQueue(*waiters)
        return self._queues[address]

    def _serve(self, queue: WorkQueue) -> None:
        while True:
            if queue.jobs:
                queue.jobs.popleft()()
                if queue.yields and queue.jobs:
                    self.board.scheduler.yield_now()
            else:
                queue.draining = False
                queue.drained.wake_all()
                queue.idle.wait(None)


@dataclass(eq=False)
class Work:
    job: Job
    timeout: Timeout
    cancellers: WaitQueue
    flags: int = 0
    queue: WorkQueue | None = None
    # Where it goes when its delay is over.
    target: int = 0

    @property
    def busy(self) -> int:
        return self.flags | (_DELAYED if self.timeout.active else 0)


class WorkItems(KernelObjects[Work]):
    noun = "work item"

    def setup(self) -> None:
        super().setup()
        self._queues = self.board.model(WorkQueues)

    def defined(self, address: int) -> Work:
        def run() -> None:
            board = self.board
            self.get(address)
            work.flags = _RUNNING
            board.invoke(board.memory.word(address + _HANDLER), address)
            # The kernel writes to the item after its handler, so it must still exist.
            board.memory.word(address)
            work.flags &= _QUEUED
            work.cancellers.wake_all()

        timeout = Timeout(self.board, lambda _: self.k_work_submit_to_queue(work.target, address))
        work = Work(run, timeout, WaitQueue(self.board, "a work handler to finish"))
        return work

    @api("k_work_init", "k_work_init_delayable")
    def init(self, address: int, handler: int) -> None:
        if address in self.states and self.states[address].busy & (_QUEUED | _DELAYED):
            raise Failure(
                "reinitialised", "D10", "a work item was initialised while it was pending"
            )
        self.board.memory.set_word(address + _HANDLER, handler)
        self.put(address, self.defined(address))

    @api()
    def k_work_submit(self, address: int) -> int:
        return self.k_work_submit_to_queue(self._queues.system, address)

    @api()
    def k_work_submit_to_queue(self, target: int, address: int) -> int:
        work = self.get(address)
        if work.flags & _CANCELING:
            return -Errno.EBUSY
        if work.flags & _QUEUED:
            return 0
        running = work.flags & _RUNNING
        queue = work.queue if running or not target else self._queues.get(target)
        if queue is None:
            return -Errno.ENODEV if target else -Errno.EINVAL
        if queue.thread is not self.board.context if queue.draining else queue.plugged:
            return -Errno.EBUSY
        work.queue, work.flags = queue, work.flags | _QUEUED
        queue.add(work.job)
        return 2 if running else 1

    @api()
    def k_work_schedule(self, address: int, delay: I64) -> int:
        return self.k_work_schedule_for_queue(self._queues.system, address, delay)

    @api()
    def k_work_schedule_for_queue(self, target: int, address: int, delay: I64) -> int:
        if self.get(address).busy & ~_RUNNING:
            return 0
        return self.k_work_reschedule_for_queue(target, address, delay)

    @api()
    def k_work_reschedule(self, address: int, delay: I64) -> int:
        return self.k_work_reschedule_for_queue(self._queues.system, address, delay)

    @api()
    def k_work_reschedule_for_queue(self, target: int, address: int, delay: I64) -> int:
        work = self.get(address)
        work.timeout.cancel()
        if delay == NO_WAIT:
            return self.k_work_submit_to_queue(target, address)
        work.target = target
        work.timeout.start_at(expiry_tick(self.board, 2**62 if delay == FOREVER else delay))
        return 1

    @api("k_work_busy_get", "k_work_delayable_busy_get")
    def busy(self, address: int) -> int:
        return self.get(address).busy

    @api("k_work_is_pending", "k_work_delayable_is_pending")
    def is_pending(self, address: int) -> int:
        return bool(self.get(address).busy)

    @api()
    def k_work_delayable_remaining_get(self, address: int) -> int:
        return self.get(address).timeout.remaining_ticks

    @api()
    def k_work_delayable_expires_get(self, address: int) -> int:
        return self.board.model(Uptime).ticks() + self.get(address).timeout.remaining_ticks

    @api("k_work_cancel", "k_work_cancel_delayable")
    def cancel(self, address: int) -> int:
        work = self.get(address)
        work.timeout.cancel()
        if work.queue and work.flags & _QUEUED:
            work.queue.jobs.remove(work.job)
        work.flags = _RUNNING | _CANCELING if work.flags & _RUNNING else 0
        return work.flags

    @api("k_work_cancel_sync", "k_work_cancel_delayable_sync", isr=False)
    def cancel_sync(self, address: int) -> int:
        work = self.get(address)
        was_busy = bool(work.busy)
        if self.cancel(address):
            self._wait(work, work.cancellers, "k_work_cancel_sync")
        return was_busy

    @api("k_work_flush", "k_work_flush_delayable", isr=False)
    def flush(self, address: int) -> int:
        work = self.get(address)
        if work.timeout.active:
            self.k_work_reschedule_for_queue(work.target, address, NO_WAIT)
        if work.queue is None or not work.flags:
            return False
        flushed = WaitQueue(self.board, "a work item to be flushed")
        position = work.queue.jobs.index(work.job) + 1 if work.flags & _QUEUED else 0
        work.queue.add(flushed.wake_all, position)
        self._wait(work, flushed, "k_work_flush")
        return True

    def _wait(self, work: Work, waiters: WaitQueue, function: str) -> None:
        if work.queue and work.queue.thread is self.board.context:
            detail = f"{function}() waits for the very work queue that called it"
            raise Failure("deadlock", "D6", detail)
        waiters.wait(wait_us(self.board, FOREVER, function))
