"""One call to a model: throttled, capped and retried."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property

import tenacity

from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.budget import Budget
from embedeval_dagster.evaluation.estimates import Estimator
from embedeval_dagster.evaluation.survey import Survey
from embedeval_dagster.evaluation.throttle import Throttle
from embedeval_dagster.providers.base import NoAnswer, Reply, Request

TRIES = 8
BACK_OFF = tenacity.wait_exponential(0.25, max=8) + tenacity.wait_random(0, 0.25)
# Rate limits are mostly counted by the minute, and these waits add up to one.
OVERLOAD_BACK_OFF = tenacity.wait_exponential(1, max=16) + tenacity.wait_random(0, 1)
LONGEST_RETRY_AFTER = 300
# The provider is taken to be down once this many calls ran out of tries with no answer between.
HOPELESS_CALLS = 5


class Caller:
    def __init__(
        self, survey: Survey, budget: Budget, send: Callable[[Request], Awaitable[Reply]]
    ) -> None:
        self._survey = survey
        self._budget = budget
        self._send = send
        self._throttle = Throttle(survey.settings.concurrency, survey.provider.most_at_once())
        self._answers = 0
        self._hopeless = 0
        self._halted = asyncio.Event()
        self._why_halted = ""

    def halt(self, why: str) -> None:
        """Start no more calls. Those in flight are paid for, so they may land."""
        self._why_halted = self._why_halted or why
        self._halted.set()

    async def call(self, request: Request) -> Reply:
        provider = self._survey.provider
        if not provider.live:
            self._check_not_halted()
            self._budget.count_call(live=False)
            return await provider.ask(request)
        async with self._throttle.calls:
            self._check_not_halted()
            self._budget.count_call(live=True)
            answers_before = self._answers
            retrying = tenacity.AsyncRetrying(
                retry=tenacity.retry_if_exception(_worth_retrying),
                stop=tenacity.stop_after_attempt(TRIES),
                wait=_wait,
                sleep=self._sleep,
                reraise=True,
            )
            try:
                return await retrying(self._try, request)
            except NoAnswer as error:
                if error.transient and self._answers == answers_before:
                    self._hopeless += 1
                    if self._hopeless >= HOPELESS_CALLS:
                        self.halt(f"the provider is not answering. {error}")
                raise

    @cached_property
    def _estimator(self) -> Estimator:
        return Estimator(self._survey)

    async def _try(self, request: Request) -> Reply:
        likely = self._estimator.likely_cost(request.prompt) or 0.0
        highest = self._estimator.highest_cost(request.prompt) or 0.0
        async with self._throttle.tries, self._budget.reserve(likely, highest):
            self._check_not_halted()
            cuts = self._throttle.cuts
            try:
                reply = await self._send(request)
            except UserError:
                self.halt("the run was stopped.")
                raise
            except NoAnswer as error:
                self._budget.charge(error.cost_usd)
                if error.overloaded:
                    self._throttle.pushed_back(cuts)
                raise
            self._budget.charge(likely if reply.cost_usd is None else reply.cost_usd)
            self._throttle.answered()
            self._answers += 1
            self._hopeless = 0
            return reply

    async def _sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._halted.wait(), seconds)

    def _check_not_halted(self) -> None:
        if self._halted.is_set():
            raise NoAnswer(f"Given up: {self._why_halted}")


def _worth_retrying(error: BaseException) -> bool:
    return (
        isinstance(error, NoAnswer)
        and error.transient
        and (error.retry_after or 0) <= LONGEST_RETRY_AFTER
    )


def _wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, NoAnswer)
    if error.retry_after is not None:
        return max(error.retry_after, BACK_OFF(state))
    return OVERLOAD_BACK_OFF(state) if error.overloaded else BACK_OFF(state)
