"""Semaphores and mutexes, and the calls that take a queue's handle as well."""

from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.machine.waiting import Mutex, WaitQueue
from embedeval_dagster.grading.sdk.freertos.kernel import FOREVER, Kernel, KernelModel, require
from embedeval_dagster.grading.sdk.freertos.queues import QUEUE_SIZE, Queue
from embedeval_dagster.grading.sdk.freertos.tasks import Tasks
from embedeval_dagster.grading.verdict import Failure, Ungraded

_MOST_INITIAL_COUNT = 1 << 16


class KernelMutex(Mutex):
    """It is not handed to a waiter, so a task that gives it can take it again at once."""

    def __init__(self, kernel: Kernel) -> None:
        super().__init__(kernel.board, recursive=True)
        self._kernel = kernel
        self._nobody = WaitQueue(kernel.board, "a mutex")

    def take(self, ticks: int) -> bool:
        thread = self._board.scheduler.current
        if ticks == FOREVER:
            if self._leads_back_to(thread):
                raise Failure("deadlock", "D6", "a task waits for a mutex that is never released")
            thread.wants = self
        free = self._kernel.wait_until(lambda: self.owner is None, self.waiters, ticks)
        thread.wants = None
        return free and self.lock(0)

    def give(self) -> bool:
        thread, own_priorities = self._board.scheduler.current, self._kernel.own_priorities
        if self.depth > 1 or self.owner is not thread:
            return self.unlock()
        inherited = thread.priority
        # With the waiters out of its sight, `unlock` finds no heir.
        waiters, self.waiters = self.waiters, self._nobody
        self.unlock()
        self.waiters = waiters
        if not thread.mutexes:
            thread.base_priority = own_priorities.pop(thread, thread.base_priority)
        elif inherited > thread.priority:
            own_priorities.setdefault(thread, thread.base_priority)
            thread.base_priority = inherited
        self._kernel.wake(waiters)
        return True


class Semaphores(KernelModel):
    @api("xSemaphoreCreateBinary", isr=False, fails=0)
    def create_binary(self) -> int:
        return self.create_counting(1, 0)

    @api("xSemaphoreCreateBinaryStatic", isr=False)
    def create_binary_static(self, storage: int) -> int:
        return self.create_counting_static(1, 0, storage)

    @api("xSemaphoreCreateCounting", isr=False, fails=0)
    def create_counting(self, most: int, initial: int) -> int:
        return self.kernel.create(self._counter(most, initial), QUEUE_SIZE)

    @api("xSemaphoreCreateCountingStatic", isr=False)
    def create_counting_static(self, most: int, initial: int, storage: int) -> int:
        return self.kernel.create_at(self._counter(most, initial), storage)

    @api("xSemaphoreCreateMutex", "xSemaphoreCreateRecursiveMutex", isr=False, fails=0)
    def create_mutex(self) -> int:
        return self.kernel.create(KernelMutex(self.kernel), QUEUE_SIZE)

    @api("xSemaphoreCreateMutexStatic", "xSemaphoreCreateRecursiveMutexStatic", isr=False)
    def create_mutex_static(self, storage: int) -> int:
        return self.kernel.create_at(KernelMutex(self.kernel), storage)

    @api("vSemaphoreDelete", "vQueueDelete", isr=False)
    def delete(self, handle: int) -> None:
        found = self._either(handle)
        if isinstance(found, Queue):
            waiting = found.senders.threads + found.receivers.threads
        else:
            waiting = found.waiters.threads
            while found.give():
                pass
        if waiting:
            detail = f"a queue or semaphore was deleted while {waiting[0].name} waits for it"
            raise Failure("deleted_in_use", "D10", detail)
        self.kernel.destroy(handle)

    @api("xSemaphoreTake", isr=False)
    def take(self, handle: int, ticks: int) -> int:
        found = self._either(handle)
        if isinstance(found, KernelMutex):
            return found.take(ticks)
        require(not found.item_size, "a queue was used as a semaphore")
        if taken := found.wait_for_item(ticks):
            found.pop()
        return taken

    @api("xSemaphoreGive", isr=False)
    def give(self, handle: int) -> int:
        found = self._either(handle)
        if isinstance(found, Queue):
            require(not found.item_size, "a queue was used as a semaphore")
            return found.put(b"")
        own = found.owner in (None, self.board.scheduler.current)
        require(own, "a mutex was given by a task that does not hold it", "D6")
        return found.give()

    @api("xSemaphoreTakeRecursive", isr=False)
    def take_recursive(self, handle: int, ticks: int) -> int:
        mutex = self.kernel.find(handle, KernelMutex)
        return mutex.lock(0) or mutex.take(ticks)

    @api("xSemaphoreGiveRecursive", isr=False)
    def give_recursive(self, handle: int) -> int:
        return self.kernel.find(handle, KernelMutex).give()

    @api("xSemaphoreTakeFromISR")
    def take_from_isr(self, handle: int, woken: int) -> int:
        self._refuse_mutex(handle)
        with self.kernel.reporting(woken):
            return self.take(handle, 0)

    @api("xSemaphoreGiveFromISR")
    def give_from_isr(self, handle: int, woken: int) -> int:
        self._refuse_mutex(handle)
        with self.kernel.reporting(woken):
            return self.give(handle)

    @api("uxSemaphoreGetCount", "uxQueueMessagesWaiting", isr=False)
    def count(self, handle: int) -> int:
        return self.count_from_isr(handle)

    @api("uxSemaphoreGetCountFromISR", "uxQueueMessagesWaitingFromISR")
    def count_from_isr(self, handle: int) -> int:
        found = self._either(handle)
        return len(found.items) if isinstance(found, Queue) else found.owner is None

    @api("xSemaphoreGetMutexHolder", isr=False)
    def holder(self, handle: int) -> int:
        return self.holder_from_isr(handle)

    @api("xSemaphoreGetMutexHolderFromISR")
    def holder_from_isr(self, handle: int) -> int:
        found = self._either(handle)
        owner = found.owner if isinstance(found, KernelMutex) else None
        return self.board.model(Tasks).handle_of(owner) if owner else 0

    def _counter(self, most: int, initial: int) -> Queue:
        require(initial <= most, "a semaphore's first count is above its limit")
        if initial > _MOST_INITIAL_COUNT:
            raise Ungraded(f"a semaphore that starts above {_MOST_INITIAL_COUNT} is not modelled")
        counter = Queue(self.kernel, most, 0, "a semaphore")
        counter.items.extend([b""] * initial)
        return counter

    def _either(self, handle: int) -> Queue | KernelMutex:
        found = self.kernel.find(handle, object)
        return found if isinstance(found, KernelMutex) else self.kernel.find(handle, Queue)

    def _refuse_mutex(self, handle: int) -> None:
        if isinstance(self._either(handle), KernelMutex):
            raise Failure("not_isr_safe", "D5", "a mutex was used with a FromISR call")
