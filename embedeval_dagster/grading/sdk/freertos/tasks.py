"""Tasks, the scheduler lock, delays and timeouts."""

from enum import IntEnum

from embedeval_dagster.grading.machine.arguments import WORD_MASK
from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.machine.scheduler import Thread
from embedeval_dagster.grading.machine.waiting import WaitQueue
from embedeval_dagster.grading.sdk.freertos.kernel import FOREVER, KernelModel, require
from embedeval_dagster.grading.verdict import Failure

_CONTROL_BLOCK_SIZE = 96
_NAME_LENGTH = 15
_NO_MEMORY = -1
_SCHEDULER_SUSPENDED, _SCHEDULER_RUNNING = 0, 2


class State(IntEnum):
    RUNNING, READY, BLOCKED, SUSPENDED, DELETED = range(5)


class Tasks(KernelModel):
    def setup(self) -> None:
        self._handles: dict[Thread, int] = {}
        self._names: dict[Thread, int] = {}

    def handle_of(self, thread: Thread) -> int:
        """A scenario's own threads are tasks too, and get a handle when they first need one."""
        if thread not in self._handles:
            storage = self.board.memory.allocate(_CONTROL_BLOCK_SIZE, "a task control block")
            self._handles[thread] = self.kernel.create_at(thread, storage)
        return self._handles[thread]

    def thread_of(self, handle: int) -> Thread:
        return self.kernel.find(handle, Thread) if handle else self.board.scheduler.current

    @api("xTaskCreate", isr=False, fails=_NO_MEMORY)
    def create(
        self, entry: int, name: str, depth: int, argument: int, priority: int, created: int
    ) -> int:
        handle = self.kernel.create(None, _CONTROL_BLOCK_SIZE + self._bytes(depth))
        if not handle:
            return _NO_MEMORY
        self._start(handle, entry, name, depth, argument, priority)
        if created:
            self.board.memory.set_word(created, handle)
        return 1

    @api("xTaskCreateStatic", isr=False)
    def create_static(
        self, entry: int, name: str, depth: int, argument: int, priority: int, stack: int, at: int
    ) -> int:
        if isinstance(old := self.kernel.objects.get(at), Thread):
            state = "the idle task has not yet cleaned up" if old.finished else "still exists"
            detail = f"a task was created in the storage of one that {state}"
            raise Failure("task_storage_in_use", "C5", detail)
        self.kernel.create_at(None, at, stack, self._bytes(depth))
        self._start(at, entry, name, depth, argument, priority)
        return at

    @api("vTaskDelete", isr=False)
    def delete(self, handle: int) -> None:
        scheduler, thread = self.board.scheduler, self.thread_of(handle)
        require(not thread.finished, "a task was deleted twice", "C5")
        handle = self.handle_of(thread)
        if thread is scheduler.current:
            require(not thread.masked, "a task deleted itself in a critical section", "D8")
            require(not thread.preemption_locks, "a task ended with the scheduler suspended", "D8")
            scheduler.spawn(lambda: self.kernel.destroy(handle), 0, "the idle task")
        else:
            self.kernel.destroy(handle)
        scheduler.end(thread)

    @api("vTaskSuspend", isr=False)
    def suspend(self, handle: int) -> None:
        thread = self.thread_of(handle)
        thread.suspended = True
        thread.waits += 1
        # It leaves whatever it waited for, and looks again once it is resumed.
        self.board.scheduler.wake(thread)

    @api("vTaskResume", isr=False)
    def resume(self, handle: int) -> None:
        self.kernel.find(handle, Thread).suspended = False

    @api("xTaskResumeFromISR")
    def resume_from_isr(self, handle: int) -> int:
        thread = self.kernel.find(handle, Thread)
        if not thread.suspended:
            return 0
        urgent = self.kernel.readied(thread)
        thread.suspended = False
        return urgent

    @api("xTaskAbortDelay", isr=False)
    def abort_delay(self, handle: int) -> int:
        thread = self.kernel.find(handle, Thread)
        if not self.kernel.is_blocked(thread):
            return 0
        self.kernel.aborted.add(thread)
        self.board.scheduler.wake(thread)
        return 1

    @api("uxTaskPriorityGet", isr=False)
    def priority(self, handle: int) -> int:
        return self.priority_from_isr(handle)

    @api("uxTaskPriorityGetFromISR")
    def priority_from_isr(self, handle: int) -> int:
        return int(min(self.thread_of(handle).priority, self.kernel.config.priorities - 1))

    @api("uxTaskBasePriorityGet", isr=False)
    def base_priority(self, handle: int) -> int:
        thread = self.thread_of(handle)
        return int(self.kernel.own_priorities.get(thread, thread.base_priority))

    @api("vTaskPrioritySet", isr=False)
    def set_priority(self, handle: int, priority: int) -> None:
        thread = self.thread_of(handle)
        self.kernel.own_priorities.pop(thread, None)
        thread.base_priority = self._valid(priority)

    @api("eTaskGetState", isr=False)
    def state(self, handle: int) -> int:
        # A static control block can still be read after its task is gone.
        if handle not in self.kernel.objects and handle in self._handles.values():
            self.board.memory.word(handle)
            return State.DELETED
        thread = self.kernel.find(handle, Thread)
        if thread is self.board.scheduler.current:
            return State.RUNNING
        if thread.finished:
            return State.DELETED
        if thread.suspended:
            return State.SUSPENDED
        return State.BLOCKED if self.kernel.is_blocked(thread) else State.READY

    @api("xTaskGetCurrentTaskHandle")
    def current(self) -> int:
        return self.handle_of(self.board.scheduler.current)

    @api("pcTaskGetName")
    def name(self, handle: int) -> int:
        thread = self.thread_of(handle)
        if thread not in self._names:
            name = thread.name.removeprefix("task ").encode("latin-1")
            self._names[thread] = self.board.buffer(name + b"\0")
        return self._names[thread]

    @api("uxTaskGetStackHighWaterMark", "uxTaskGetStackHighWaterMark2")
    def stack_left(self, handle: int) -> int:
        thread = self.thread_of(handle)
        thread.stack.check(thread.name)
        size = thread.stack.limit or thread.stack.depth + 1024
        return (size - thread.stack.depth) // self.kernel.config.stack_unit

    def _start(
        self, handle: int, entry: int, name: str, depth: int, argument: int, priority: int
    ) -> None:
        title = f"task {name[:_NAME_LENGTH]}"

        def run() -> None:
            self.board.invoke(entry, argument)
            raise Failure("task_returned", "F3", f"{title} returned from its function")

        thread = self.board.scheduler.spawn(run, self._valid(priority), title, self._bytes(depth))
        self.kernel.objects[handle] = thread
        self._handles[thread] = handle

    def _bytes(self, depth: int) -> int:
        return depth * self.kernel.config.stack_unit

    def _valid(self, priority: int) -> int:
        limit = self.kernel.config.priorities
        require(priority < limit, f"priority {priority} is not below configMAX_PRIORITIES")
        return priority


class Scheduling(KernelModel):
    @api("vTaskStartScheduler", isr=False)
    def start(self) -> None:
        """Tasks run from their creation here, so all that is left is never to return."""
        self.board.wait(lambda: False, None, "vTaskStartScheduler() to return")

    @api("vTaskSuspendAll", isr=False)
    def suspend_all(self) -> None:
        self.board.scheduler.current.preemption_locks += 1

    @api("xTaskResumeAll", isr=False)
    def resume_all(self) -> int:
        thread = self.board.scheduler.current
        require(thread.preemption_locks, "the scheduler was resumed but not suspended", "D8")
        thread.preemption_locks -= 1
        return self.board.scheduler.outranked()

    @api("xTaskGetSchedulerState")
    def state(self) -> int:
        locked = self.board.scheduler.current.preemption_locks
        return _SCHEDULER_SUSPENDED if locked else _SCHEDULER_RUNNING


class Time(KernelModel):
    @api("xTaskGetTickCount", "xTaskGetTickCountFromISR")
    def tick_count(self) -> int:
        return self.kernel.read_tick() & WORD_MASK

    @api("vTaskDelay", isr=False)
    def delay(self, ticks: int) -> None:
        if ticks:
            self.kernel.block(WaitQueue(self.board, "a delay to end"), self.kernel.tick + ticks)
        else:
            self.board.scheduler.end_turn()

    @api("xTaskDelayUntil", "vTaskDelayUntil", isr=False)
    def delay_until(self, previous_wake: int, increment: int) -> int:
        require(increment, "xTaskDelayUntil() was given a period of 0 ticks", "B6")
        previous = self.board.memory.word(previous_wake)
        self.board.memory.set_word(previous_wake, previous + increment)
        left = max(0, increment - (self.kernel.tick - previous & WORD_MASK))
        self.delay(left)
        return left > 0

    @api("vTaskSetTimeOutState", isr=False)
    def begin_timeout(self, state: int) -> None:
        overflows, tick = divmod(self.kernel.read_tick(), 2**32)
        self.board.memory.pack("2I", state, overflows & WORD_MASK, tick)

    @api("xTaskCheckForTimeOut", isr=False)
    def timed_out(self, state: int, ticks_left: int) -> int:
        memory, thread = self.board.memory, self.board.scheduler.current
        if thread in self.kernel.aborted:
            self.kernel.aborted.remove(thread)
            return 1
        if (left := memory.word(ticks_left)) == FOREVER:
            return 0
        overflows, entered = memory.unpack("2I", state)
        elapsed = (self.kernel.read_tick() - (overflows << 32 | entered)) % 2**64
        memory.set_word(ticks_left, max(0, left - elapsed))
        if elapsed < left:
            self.begin_timeout(state)
        return int(elapsed >= left)
