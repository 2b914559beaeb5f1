"""Semaphores, mutexes, condition variables and events."""

from dataclasses import dataclass

from embedeval_dagster.grading.machine.arguments import I64, WORD_MASK
from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.machine.waiting import Mutex, WaitQueue
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.objects import KernelObjects
from embedeval_dagster.grading.sdk.zephyr.timeouts import wait_us


@dataclass
class Semaphore:
    count: int
    limit: int
    waiters: WaitQueue


class Semaphores(KernelObjects[Semaphore]):
    noun = "semaphore"

    def defined(self, address: int) -> Semaphore:
        initial, limit = self.board.memory.unpack("II", address + 4)
        return Semaphore(initial, limit, WaitQueue(self.board, "a semaphore"))

    @api()
    def k_sem_init(self, address: int, initial: int, limit: int) -> int:
        if not limit or initial > limit:
            return -Errno.EINVAL
        self.board.memory.pack("II", address + 4, initial, limit)
        self.put(address, self.defined(address))
        return 0

    @api()
    def k_sem_take(self, address: int, timeout: I64) -> int:
        semaphore, wait = self.get(address), wait_us(self.board, timeout, "k_sem_take")
        if semaphore.count:
            semaphore.count -= 1
            return 0
        if wait == 0:
            return -Errno.EBUSY
        return 0 if semaphore.waiters.wait(wait) else -Errno.EAGAIN

    @api()
    def k_sem_give(self, address: int) -> None:
        semaphore = self.get(address)
        if not semaphore.waiters.wake_one():
            semaphore.count = min(semaphore.count + 1, semaphore.limit)

    @api()
    def k_sem_reset(self, address: int) -> None:
        semaphore = self.get(address)
        semaphore.count = 0
        semaphore.waiters.wake_all(False)

    @api()
    def k_sem_count_get(self, address: int) -> int:
        return self.get(address).count


class Mutexes(KernelObjects[Mutex]):
    noun = "mutex"

    def defined(self, address: int) -> Mutex:
        return Mutex(self.board, recursive=True)

    @api()
    def k_mutex_init(self, address: int) -> int:
        self.put(address, self.defined(address))
        return 0

    @api(isr=False)
    def k_mutex_lock(self, address: int, timeout: I64) -> int:
        wait = wait_us(self.board, timeout, "k_mutex_lock")
        if self.get(address).lock(wait):
            return 0
        return -Errno.EBUSY if wait == 0 else -Errno.EAGAIN

    @api(isr=False)
    def k_mutex_unlock(self, address: int) -> int:
        mutex = self.get(address)
        if mutex.owner is None:
            return -Errno.EINVAL
        return 0 if mutex.unlock() else -Errno.EPERM


class ConditionVariables(KernelObjects[WaitQueue]):
    noun = "condition variable"

    def defined(self, address: int) -> WaitQueue:
        return WaitQueue(self.board, "a condition variable")

    @api()
    def k_condvar_init(self, address: int) -> int:
        self.put(address, self.defined(address))
        return 0

    @api()
    def k_condvar_signal(self, address: int) -> int:
        self.get(address).wake_one()
        return 0

    @api()
    def k_condvar_broadcast(self, address: int) -> int:
        return self.get(address).wake_all()

    @api(isr=False)
    def k_condvar_wait(self, address: int, mutex: int, timeout: I64) -> int:
        mutexes, wait = self.board.model(Mutexes), wait_us(self.board, timeout, "k_condvar_wait")
        mutexes.k_mutex_unlock(mutex)
        signalled = self.get(address).wait(wait)
        mutexes.get(mutex).lock(None)
        return 0 if signalled else -Errno.EAGAIN


@dataclass
class Event:
    waiters: WaitQueue
    bits: int = 0


@dataclass
class Wish:
    bits: int
    needs_all: bool
    consumes: bool

    def met_by(self, posted: int) -> int:
        match = posted & self.bits
        return 0 if self.needs_all and match != self.bits else match


class Events(KernelObjects[Event]):
    noun = "event object"

    def defined(self, address: int) -> Event:
        return Event(WaitQueue(self.board, "an event"))

    @api()
    def k_event_init(self, address: int) -> None:
        self.put(address, self.defined(address))

    @api()
    def k_event_set_masked(self, address: int, bits: int, mask: int) -> int:
        event = self.get(address)
        previous = event.bits & mask
        event.bits = posted = event.bits & ~mask | bits & mask
        for thread in event.waiters.threads:
            wish = event.waiters.offer_of(thread)
            if match := wish.met_by(posted):
                event.waiters.wake(thread, match)
                event.bits &= ~(match if wish.consumes else 0)
        return previous

    @api()
    def k_event_post(self, address: int, bits: int) -> int:
        return self.k_event_set_masked(address, bits, bits)

    @api()
    def k_event_set(self, address: int, bits: int) -> int:
        return self.k_event_set_masked(address, bits, WORD_MASK)

    @api()
    def k_event_clear(self, address: int, bits: int) -> int:
        return self.k_event_set_masked(address, 0, bits)

    @api()
    def k_event_test(self, address: int, mask: int) -> int:
        return self.get(address).bits & mask

    @api()
    def k_event_wait(self, address: int, bits: int, reset: bool, timeout: I64) -> int:
        return self._wait(address, Wish(bits, needs_all=False, consumes=False), reset, timeout)

    @api()
    def k_event_wait_all(self, address: int, bits: int, reset: bool, timeout: I64) -> int:
        return self._wait(address, Wish(bits, needs_all=True, consumes=False), reset, timeout)

    @api()
    def k_event_wait_safe(self, address: int, bits: int, reset: bool, timeout: I64) -> int:
        return self._wait(address, Wish(bits, needs_all=False, consumes=True), reset, timeout)

    @api()
    def k_event_wait_all_safe(self, address: int, bits: int, reset: bool, timeout: I64) -> int:
        return self._wait(address, Wish(bits, needs_all=True, consumes=True), reset, timeout)

    def _wait(self, address: int, wish: Wish, reset: bool, timeout: int) -> int:
        event, wait = self.get(address), wait_us(self.board, timeout, "k_event_wait")
        if not wish.bits:
            return 0
        if reset:
            event.bits = 0
        if match := wish.met_by(event.bits):
            event.bits &= ~(match if wish.consumes else 0)
            return match
        return event.waiters.wait(wait, wish) or 0
