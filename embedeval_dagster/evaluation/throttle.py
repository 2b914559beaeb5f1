"""How many calls are made at once."""

import asyncio
from collections import deque
from collections.abc import Callable

FIRST_LIMIT = 16
# After the first push-back, the limit grows by this much per answer instead of by one.
CAREFUL_STEP = 0.25


class Gate:
    """A first-come semaphore whose size may change."""

    def __init__(self, size: Callable[[], int]) -> None:
        self._size = size
        self._inside = 0
        self._waiting: deque[asyncio.Event] = deque()

    async def __aenter__(self) -> None:
        self._waiting.append(turn := asyncio.Event())
        self.admit()
        await turn.wait()

    async def __aexit__(self, *exception: object) -> None:
        self._inside -= 1
        self.admit()

    def admit(self) -> None:
        while self._waiting and self._inside < self._size():
            self._inside += 1
            self._waiting.popleft().set()


class Throttle:
    """Doubles with each round of answers, and halves on a rate limit or a timeout."""

    def __init__(self, fixed: int | None, ceiling: int) -> None:
        self._floor, self._ceiling = fixed or 1, fixed or ceiling
        self._limit = float(fixed or min(FIRST_LIMIT, ceiling))
        # Counts the times that the limit was cut.
        self.cuts = 0
        # A call holds `calls` through its back-offs, so that an outage does not use up the tries
        # of the whole queue. Each try holds `tries`, so that retries obey a lowered limit.
        self.calls = Gate(lambda: self.limit)
        self.tries = Gate(lambda: self.limit)

    @property
    def limit(self) -> int:
        return int(self._limit)

    def answered(self) -> None:
        self._limit = min(self._ceiling, self._limit + (CAREFUL_STEP if self.cuts else 1))
        self.tries.admit()
        self.calls.admit()

    def pushed_back(self, cuts_when_sent: int) -> None:
        # Calls that were sent together are refused together; that is one signal, not many.
        if cuts_when_sent == self.cuts:
            self.cuts += 1
            self._limit = max(self._floor, self._limit / 2)
