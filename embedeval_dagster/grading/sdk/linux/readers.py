"""Locks that many readers may hold at once: read-write semaphores, and RCU."""

from collections import Counter, defaultdict

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.locking import Mutexes, might_sleep

_READ, _WRITE = "semaphore held for reading", "semaphore held for writing"


class ReadWriteSemaphores(Model):
    def setup(self) -> None:
        # Those that wait count too: new readers queue behind them.
        self._writers: Counter[int] = Counter()

    @api()
    def down_read_trylock(self, lock: int) -> int:
        self.board.memory.word(lock)  # Fails if it has been freed.
        if not self._writers[lock]:
            self.board.ledger.acquire(_READ, lock)
        return not self._writers[lock]

    @api()
    def down_read(self, lock: int) -> None:
        might_sleep(self.board, "down_read()")
        self.board.wait(lambda: not self._writers[lock], None, "a semaphore")
        self.down_read_trylock(lock)

    @api()
    def down_read_interruptible(self, lock: int) -> int:
        might_sleep(self.board, "down_read_interruptible()")
        signalled = self.board.model(Mutexes).own_signal()
        self.board.wait(lambda: not self._writers[lock] or signalled(), None, "a semaphore")
        return 0 if self.down_read_trylock(lock) else errors.EINTR

    @api()
    def up_read(self, lock: int) -> None:
        self.board.memory.word(lock)
        self.board.ledger.release(_READ, lock)

    @api()
    def down_write(self, lock: int) -> None:
        might_sleep(self.board, "down_write()")
        self.board.memory.word(lock)
        self._writers[lock] += 1
        holds = self.board.ledger.holds
        self.board.wait(lambda: not (holds(_READ, lock) or holds(_WRITE, lock)), None, "readers")
        self.board.ledger.acquire(_WRITE, lock)

    @api()
    def up_write(self, lock: int) -> None:
        self.board.ledger.release(_WRITE, lock)
        self._writers[lock] -= 1


class Rcu(Model):
    """Plain RCU is the domain at address 0."""

    def setup(self) -> None:
        self._sections: dict[tuple[int, object], list[object]] = defaultdict(list)

    @api()
    def srcu_read_lock(self, domain: int) -> int:
        self._sections[domain, self.board.context].append(object())
        self.board.ledger.acquire("RCU read lock", (domain, self.board.context))
        return 0

    @api()
    def srcu_read_unlock(self, domain: int) -> None:
        self.board.ledger.release("RCU read lock", (domain, self.board.context))
        self._sections[domain, self.board.context].pop()

    @api()
    def synchronize_srcu(self, domain: int) -> None:
        might_sleep(self.board, "waiting for a grace period")

        def current() -> set[object]:
            return {s for key, nest in self._sections.items() if key[0] == domain for s in nest}

        earlier = current()
        self.board.wait(lambda: not earlier & current(), None, "RCU readers")
