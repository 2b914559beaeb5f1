"""What all kernel objects share: the configuration, ticks, blocking, waking and handles."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from embedeval_dagster.grading.machine.interrupts import UNMASKABLE
from embedeval_dagster.grading.machine.model import Model
from embedeval_dagster.grading.machine.scheduler import Thread
from embedeval_dagster.grading.machine.waiting import WaitQueue
from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.grading.verdict import Failure

Kind = TypeVar("Kind")

FOREVER = 0xFFFF_FFFF
# Stands in the first word of every object, and shows when its storage is reused.
_INTACT = 0x0B1EC7ED
_HELD_BACK = "the next tick"


class Config(NamedTuple):
    """FreeRTOSConfig.h, as src/config.c lays it out."""

    tick_us: int
    stack_unit: int
    priorities: int
    notification_slots: int
    timer_priority: int
    timer_stack_depth: int
    timer_queue_length: int


def require(condition: object, otherwise: str, factor: str = "F3") -> None:
    """One of the kernel's own assertions."""
    if not condition:
        raise Failure("kernel_assertion", factor, otherwise)


class Kernel(Model):
    eager = True

    def setup(self) -> None:
        board = self.board
        address = board.address_of("__freertos_config")
        self.config = Config(*board.memory.unpack(f"{len(Config._fields)}I", address))
        board.scheduler.time_slice = self.config.tick_us
        self.objects: dict[int, Any] = {}
        # Threads whose wait xTaskAbortDelay has cut short.
        self.aborted: set[Thread] = set()
        # The own priority of each task that runs at an inherited one until its last mutex is given.
        self.own_priorities: dict[Thread, float] = {}
        self._on_heap: set[int] = set()
        self._urgent_wakes = 0
        self._held_back: list[Thread] = []
        self._yielded_in = -1

    # Ticks. They do not wrap here, only where the firmware sees them.

    @property
    def tick(self) -> int:
        return (self.board.now + self.board.clock.uptime_offset) // self.config.tick_us

    def read_tick(self) -> int:
        return self.board.clock.read() // self.config.tick_us

    def wrap_in(self, ticks: int) -> None:
        """For scenarios, before the first call: let the tick count wrap after this many ticks."""
        self.board.clock.uptime_offset = (2**32 - ticks) * self.config.tick_us

    def deadline(self, ticks: int) -> int | None:
        return None if ticks == FOREVER else self.tick + ticks

    def time_until(self, tick: int | None) -> int | None:
        if tick is None:
            return None
        return max(0, tick * self.config.tick_us - self.board.now - self.board.clock.uptime_offset)

    # Blocking and waking

    def block(self, waiters: WaitQueue, deadline: int | None, offer: object = None) -> Any:
        """Wait once. Gives what the waker handed over, or None."""
        if (timeout := self.time_until(deadline)) == 0:
            return None
        self.aborted.discard(self._about_to_block())
        return waiters.wait(timeout, offer)

    def sleep(self, duration: int) -> None:
        """For a scenario's drivers: block the calling task for this many microseconds."""
        self._about_to_block()
        self.board.sleep(duration)

    def wait_until(self, ready: Callable[[], object], waiters: WaitQueue, ticks: int) -> bool:
        """Nothing is reserved for a woken task: it looks again, and may have been overtaken."""
        thread, deadline = self.board.scheduler.current, self.deadline(ticks)
        require(
            not (ticks and thread.preemption_locks),
            "a call with a timeout was made with the scheduler suspended",
            "D8",
        )
        self.aborted.discard(thread)
        while not ready():
            if self.time_until(deadline) == 0 or thread in self.aborted:
                return False
            self.block(waiters, deadline)
        return True

    def wake(self, waiters: WaitQueue) -> None:
        if thread := waiters.wake_one():
            self.readied(thread)

    def readied(self, thread: Thread) -> bool:
        """Whether a task that was just woken outranks the running one.

        If an interrupt woke it, it runs only after a yield, a task switch or the next tick.
        """
        board, running = self.board, self._running()
        if thread.priority <= (running.priority if running else 0):
            return False
        self._urgent_wakes += 1
        if board.in_interrupt and self._yielded_in != board.interrupts.taken:
            thread.waiting_for = _HELD_BACK
            thread.wakes_when = lambda: self._running() is not running
            self._held_back.append(thread)
            board.clock.after(self.time_until(self.tick + 1) or 0, self._release_held_back)
        return True

    def is_blocked(self, thread: Thread) -> bool:
        return thread.waiting_for not in (None, _HELD_BACK)

    def yield_from_interrupt(self) -> None:
        self._yielded_in = self.board.interrupts.taken
        self._release_held_back()

    @contextmanager
    def reporting(self, woken: int) -> Iterator[None]:
        """Set *pxHigherPriorityTaskWoken if the block wakes such a task. It is never cleared."""
        before = self._urgent_wakes
        yield
        if woken and self._urgent_wakes != before:
            self.board.memory.set_word(woken, 1)

    def _about_to_block(self) -> Thread:
        thread = self.board.scheduler.current
        if thread.masked or thread.preemption_locks:
            where = "in a critical section" if thread.masked else "with the scheduler suspended"
            raise Failure("blocking_in_critical_section", "D8", f"a task blocked {where}")
        return thread

    def _release_held_back(self) -> None:
        while self._held_back:
            if (thread := self._held_back.pop(0)).waiting_for == _HELD_BACK:
                self.board.scheduler.wake(thread)

    def _running(self) -> Thread | None:
        """The task that has the CPU, or None for the idle task."""
        thread = self.board.scheduler.current
        stopped = thread.waiting_for is not None or thread.suspended or thread.finished
        return None if stopped or thread.base_priority == math.inf else thread

    # Handles

    def create(self, value: object, size: int) -> int:
        """A handle on the heap, or 0."""
        if handle := self.board.model(Heap).allocate(size):
            self._on_heap.add(handle)
            self.create_at(value, handle)
        return handle

    def create_at(self, value: object, storage: int, data: int = 0, size: int = 0) -> int:
        """A handle in the caller's storage, which may come with `size` bytes at `data`."""
        require(storage and (data or not size), "a kernel object was given NULL as its storage")
        self.board.memory.read(data, size)
        self.board.memory.set_word(storage, _INTACT)
        self.objects[storage] = value
        return storage

    def find(self, handle: int, kind: type[Kind]) -> Kind:
        require(handle, "a kernel call was given a NULL handle", "A1")
        value = self.objects.get(handle)
        if value is None or self.board.memory.word(handle) != _INTACT:
            detail = "a handle was used whose object was deleted, overwritten or never created"
            raise Failure("stale_handle", "C5", detail)
        if not isinstance(value, kind):
            raise Failure("kernel_assertion", "F3", "a call was given the wrong kind of handle")
        return value

    def destroy(self, handle: int) -> None:
        del self.objects[handle]
        if handle in self._on_heap:
            self._on_heap.remove(handle)
            self.board.model(Heap).release(handle)


class KernelModel(Model):
    """A group of kernel calls."""

    @property
    def kernel(self) -> Kernel:
        active = self.board.interrupts.active
        if active and active[-1].urgency == UNMASKABLE:
            detail = "the kernel was called from an interrupt that it cannot mask"
            raise Failure("not_isr_safe", "D5", detail)
        return self.board.model(Kernel)
