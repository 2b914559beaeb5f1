"""Spinlocks and mutexes, and the rule that atomic context may not sleep."""

from collections import defaultdict
from collections.abc import Callable

from embedeval_dagster.grading.machine.board import Board
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.machine.waiting import Mutex
from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.verdict import Failure


def might_sleep(board: Board, what: str) -> None:
    if board.in_interrupt or board.context.masked or board.scheduler.current.preemption_locks:
        detail = f"{what} can sleep, but was called in an interrupt or under a spinlock"
        raise Failure("sleeping_in_atomic", "D5", detail)


class Spinlocks(Model):
    def setup(self) -> None:
        # Timers run as soft interrupts, which wait while this is above zero.
        self.soft_interrupts_off = 0

    @api()
    def spin_lock(self, lock: int) -> None:
        self.board.memory.word(lock)  # Fails if it has been freed.
        if self.board.ledger.holds("spinlock", lock):
            raise Failure("deadlock", "D6", "a spinlock is taken on the CPU that holds it")
        self.board.ledger.acquire("spinlock", lock)
        self.board.scheduler.current.preemption_locks += 1

    @api()
    def spin_unlock(self, lock: int) -> None:
        self.board.ledger.release("spinlock", lock)
        self.board.scheduler.current.preemption_locks -= 1

    @api()
    def spin_lock_bh(self, lock: int) -> None:
        self.spin_lock(lock)
        self.soft_interrupts_off += 1

    @api()
    def spin_unlock_bh(self, lock: int) -> None:
        self.spin_unlock(lock)
        self.soft_interrupts_off -= 1

    @api()
    def spin_lock_irq(self, lock: int) -> int:
        self.spin_lock(lock)
        return self.mask(True)

    @api("__local_irq")
    def mask(self, masked: bool) -> int:
        was_masked, self.board.context.masked = self.board.context.masked, masked
        return was_masked

    @api()
    def spin_unlock_irqrestore(self, lock: int, was_masked: bool) -> None:
        self.spin_unlock(lock)
        self.board.context.masked = was_masked


class Mutexes(Model):
    def setup(self) -> None:
        self._mutexes: dict[int, Mutex] = defaultdict(
            lambda: Mutex(self.board, False, inherits=False)
        )
        # Whether the calling process has a signal waiting.
        self.signalled = False
        self._kernel_threads: set[object] = set()

    def spawn_kernel_thread(self, body: Callable[[], None], priority: int, name: str) -> None:
        self._kernel_threads.add(self.board.scheduler.spawn(body, priority, name))

    def own_signal(self) -> Callable[[], bool]:
        """Tells whether the thread that asks now is signalled. The kernel's own never are."""
        is_process = self.board.scheduler.current not in self._kernel_threads
        return lambda: is_process and self.signalled

    def _at(self, address: int) -> Mutex:
        self.board.memory.word(address)  # Fails if it has been freed.
        return self._mutexes[address]

    @api()
    def signal_pending(self) -> int:
        return self.own_signal()()

    @api("mutex_lock", "mutex_lock_killable")
    def mutex_lock(self, lock: int) -> int:
        might_sleep(self.board, "mutex_lock()")
        self._at(lock).lock(None)
        return 0

    @api()
    def mutex_lock_interruptible(self, lock: int) -> int:
        might_sleep(self.board, "mutex_lock_interruptible()")
        mutex, signalled = self._at(lock), self.own_signal()
        if mutex.owner is not self.board.scheduler.current:
            self.board.wait(lambda: mutex.owner is None or signalled(), None, "a mutex")
            if mutex.owner:
                return errors.EINTR
        return self.mutex_lock(lock)

    @api()
    def mutex_is_locked(self, lock: int) -> int:
        return self._at(lock).owner is not None

    @api(isr=False)
    def mutex_trylock(self, lock: int) -> int:
        return self._at(lock).lock(0)

    @api(isr=False)
    def mutex_unlock(self, lock: int) -> None:
        if not self._at(lock).unlock():
            raise Failure(
                "bad_release", "D6", "a mutex was unlocked by a task that does not hold it"
            )
