"""What RTOS objects are made of: a queue of waiting threads, and a mutex."""

from typing import TYPE_CHECKING, Any

from embedeval_dagster.grading.machine.scheduler import Thread
from embedeval_dagster.grading.verdict import Failure

if TYPE_CHECKING:
    from embedeval_dagster.grading.machine.board import Board


class WaitQueue:
    """Threads that wait for one thing. The most urgent is woken first, and is handed a value."""

    def __init__(self, board: "Board", what: str) -> None:
        self._scheduler = board.scheduler
        self._what = what
        # What each waiter offers (a message to put, say), and then what it was handed.
        self._offers: dict[Thread, Any] = {}
        self._handed: dict[Thread, Any] = {}

    @property
    def threads(self) -> list[Thread]:
        return [t for t in self._offers if t.waiting_for is not None and not t.finished]

    def wait(self, timeout: int | None, offer: object = None) -> Any:
        """Gives what the waker handed over, or None after a timeout. A timeout of 0 never waits."""
        if timeout == 0:
            return None
        thread = self._scheduler.current
        self._offers[thread] = offer
        self._scheduler.block(self._what, timeout)
        self._offers.pop(thread, None)
        return self._handed.pop(thread, None)

    def first(self) -> Thread | None:
        return max(self.threads, key=lambda thread: thread.priority, default=None)

    def offer_of(self, thread: Thread) -> Any:
        return self._offers[thread]

    def wake(self, thread: Thread, value: object = True) -> None:
        del self._offers[thread]
        self._handed[thread] = value
        self._scheduler.wake(thread)

    def wake_one(self, value: object = True) -> Thread | None:
        if thread := self.first():
            self.wake(thread, value)
        return thread

    def wake_all(self, value: object = True) -> int:
        return sum(1 for _ in iter(lambda: self.wake_one(value), None))


class Mutex:
    """An owned lock, with priority inheritance, deadlock detection and an entry in the ledger."""

    def __init__(self, board: "Board", recursive: bool, inherits: bool = True) -> None:
        self._board = board
        self.recursive = recursive
        self.inherits = inherits
        self.waiters = WaitQueue(board, "a mutex")
        self.owner: Thread | None = None
        self.depth = 0

    def lock(self, timeout: int | None) -> bool:
        thread = self._board.scheduler.current
        if self.owner is None:
            self._give_to(thread)
        elif self.owner is thread and self.recursive:
            self.depth += 1
        elif timeout is None and self._leads_back_to(thread):
            raise Failure("deadlock", "D6", "a thread waits for a mutex that can never be released")
        else:
            # A wait that can time out is no part of a deadlock.
            thread.wants = self if timeout is None else None
            handed = self.waiters.wait(timeout)
            thread.wants = None
            return handed is not None
        return True

    def unlock(self) -> bool:
        """False if the current thread does not own it."""
        thread = self._board.scheduler.current
        if self.owner is not thread:
            return False
        self.depth -= 1
        if not self.depth:
            thread.mutexes.remove(self)
            self._board.ledger.release("locked mutex", self)
            self.owner = None
            if heir := self.waiters.wake_one():
                self._give_to(heir)
        return True

    def _give_to(self, thread: Thread) -> None:
        self.owner, self.depth, thread.wants = thread, 1, None
        thread.mutexes.append(self)
        self._board.ledger.acquire("locked mutex", self)

    def _leads_back_to(self, thread: Thread) -> bool:
        owner = self.owner
        while owner is not None and owner is not thread:
            owner = owner.wants.owner if owner.wants else None
        return owner is thread
