"""The cost cap and the call cap."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from embedeval_dagster.evaluation.plan import call_cap
from embedeval_dagster.plurals import dollars
from embedeval_dagster.providers.base import NoAnswer
from embedeval_dagster.settings import Settings

# Until this many bills are in, a call in flight counts as the most that it could cost.
BILLS_TO_LEARN_FROM = 8
# After that it counts as this many times the highest bill, since short answers arrive first.
MARGIN = 2


class Budget:
    """One command's spending, over all of its evaluations."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.spent = 0.0
        self.calls = 0
        self.evaluations = 0
        self._bills = 0
        self._highest_bill = 0.0
        self._in_flight: list[float] = []
        self._waiting: deque[asyncio.Event] = deque()

    def count_call(self, live: bool) -> None:
        if self.calls >= call_cap(self.settings, live):
            raise NoAnswer(f"Not asked: the cap of {self.calls:,} calls was reached (--max-calls).")
        self.calls += 1

    @asynccontextmanager
    async def reserve(self, likely: float, highest: float) -> AsyncIterator[None]:
        """Wait until a call fits beside those in flight; refuse it if it would not fit alone."""
        cap = self.settings.max_cost
        while True:
            expected = max(likely, self.spent / self._bills if self._bills else 0.0)
            if self.spent + expected > cap:
                raise NoAnswer(
                    f"Not asked: the spending cap of {dollars(cap)} was reached (--max-cost)."
                )
            if self.spent + sum(self._in_flight) + expected <= cap:
                break
            self._waiting.append(settled := asyncio.Event())
            await settled.wait()
        held = max(likely, MARGIN * self._highest_bill)
        if self._bills < BILLS_TO_LEARN_FROM:
            held = max(held, highest)
        self._in_flight.append(held)
        try:
            yield
        finally:
            self._in_flight.remove(held)
            while self._waiting:
                self._waiting.popleft().set()

    def charge(self, cost: float) -> None:
        self.spent += cost
        if cost:
            self._bills += 1
            self._highest_bill = max(self._highest_bill, cost)
