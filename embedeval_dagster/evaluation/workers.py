"""Where calls and grading happen. Here it is this machine; cluster.py has the other choice."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from typing import Protocol, TypeVar

from embedeval_dagster.cases.model import Case
from embedeval_dagster.grading.grader import grade, prepare
from embedeval_dagster.grading.pool import cores, grading_pool, shared_pool
from embedeval_dagster.grading.verdict import Verdict
from embedeval_dagster.house_rules import TeamBuild
from embedeval_dagster.providers.base import Provider, Reply, Request

T = TypeVar("T")


class WorkerDied(Exception):
    """Grading this answer took its process down, more than once."""


class Workers(Protocol):
    async def ask(self, request: Request) -> Reply: ...
    async def grade(self, case: Case, code: str) -> Verdict: ...
    async def close(self) -> None: ...


class LocalWorkers:
    """Calls run in this process, and grading in a pool that starts when there is work for it."""

    def __init__(self, provider: Provider, cases: Sequence[Case], build: TeamBuild) -> None:
        self._provider = provider
        self._cases = cases
        self._build = build
        self._prepared: asyncio.Task[None] | None = None
        # Enough to keep every worker busy, and few enough to try again one by one after a crash.
        self._room = asyncio.Semaphore(4 * cores())
        self._alone = asyncio.Lock()

    async def ask(self, request: Request) -> Reply:
        if self._prepared is None:
            self._prepare()
            await asyncio.sleep(0)  # Hands the job over before litellm's import holds the loop.
        return await self._provider.ask(request)

    async def grade(self, case: Case, code: str) -> Verdict:
        await self._prepare()
        return await self._run(grade, case, code, self._build)

    async def close(self) -> None:
        await self._provider.close()
        if self._prepared:
            await asyncio.gather(self._prepared, return_exceptions=True)

    def _prepare(self) -> asyncio.Task[None]:
        if self._prepared is None:
            self._prepared = asyncio.create_task(self._run(prepare, self._cases))
        return self._prepared

    async def _run(self, function: Callable[..., T], *arguments: object) -> T:
        async with self._room:
            with suppress(BrokenExecutor):
                return await asyncio.wrap_future(shared_pool().submit(function, *arguments))
        # One death fails every job in the pool. Alone, only the culprit fails again.
        async with self._alone:
            with grading_pool(workers=1) as pool:
                try:
                    return await asyncio.wrap_future(pool.submit(function, *arguments))
                except BrokenExecutor as error:
                    raise WorkerDied from error
