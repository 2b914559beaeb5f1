"""Calls and grading on a dask.distributed cluster. Replies and verdicts come back to one writer.

Only prompts, code and paths travel. Each worker uses its own keys and its own copy of the cases,
and refuses the job if its endpoint or its copy differs.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from embedeval_dagster.cases.discovery import BUNDLED_LIBRARY, load_case
from embedeval_dagster.cases.model import Case
from embedeval_dagster.cases.upstream import UpstreamCase, with_helpers
from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.workers import WorkerDied
from embedeval_dagster.grading.grader import grade, grade_key, prepare
from embedeval_dagster.grading.verdict import Verdict
from embedeval_dagster.house_rules import TeamBuild
from embedeval_dagster.providers.base import NoAnswer, Provider, Reply, Request
from embedeval_dagster.providers.faults import safe_line
from embedeval_dagster.settings import Settings
from embedeval_dagster.text import content_hash

try:
    import distributed
except ImportError as missing:
    raise UserError(
        "--scheduler needs Dask. Install it with `pip install 'embedeval-dagster[cluster]'`."
    ) from missing

T = TypeVar("T")
CONNECT_SECONDS = 10
# How long the cluster may be without any worker, at the start or later.
WORKERLESS_SECONDS = 30


class ClusterWorkers:
    def __init__(self, provider: Provider, settings: Settings) -> None:
        self._provider = provider
        self._endpoint = _endpoint_hash(provider)
        self._address = settings.scheduler
        self._build = TeamBuild(
            include_dirs=tuple(path.resolve() for path in settings.build.include_dirs),
            sources=tuple(path.resolve() for path in settings.build.sources),
        )
        self._connecting: asyncio.Task[Any] | None = None
        self._deserted: asyncio.Task[None] | None = None

    async def ask(self, request: Request) -> Reply:
        if not self._provider.live:
            return await self._provider.ask(request)
        try:
            reply = await self._submit(_ask_on_worker, self._provider, self._endpoint, request)
        except WorkerDied:
            raise NoAnswer("The workers that took this call died.", transient=True) from None
        if isinstance(reply, NoAnswer):
            raise reply
        return reply

    async def grade(self, case: Case, code: str) -> Verdict:
        folder = case.path.resolve()
        # A worker may have EmbedEval installed elsewhere.
        if folder.is_relative_to(BUNDLED_LIBRARY.resolve()):
            folder = folder.relative_to(BUNDLED_LIBRARY.resolve())
        key = grade_key(case, code, self._build)
        helpers = case.helpers if isinstance(case, UpstreamCase) else None
        return await self._submit(_grade_on_worker, str(folder), code, self._build, key, helpers)

    async def close(self) -> None:
        if self._connecting and self._deserted:
            self._deserted.cancel()
            await (await self._connecting).close()

    async def _submit(self, function: Callable[..., T], *arguments: object) -> T:
        self._connecting = self._connecting or asyncio.create_task(self._connect())
        client = await self._connecting
        assert self._deserted
        if not self._deserted.done():
            # A call leaves its worker free at once, so it goes ahead of any grading.
            urgency = int(function is _ask_on_worker)
            future = client.submit(function, *arguments, pure=False, priority=urgency)
            job = asyncio.ensure_future(future.result())
            await asyncio.wait([job, self._deserted], return_when=asyncio.FIRST_COMPLETED)
            if not job.cancel():
                try:
                    result: T = job.result()
                    return result
                except distributed.KilledWorker as error:
                    raise WorkerDied from error
                except distributed.client.FutureCancelledError:
                    pass
        raise UserError(
            f"The cluster at {self._address} is gone or has no workers. Start them with "
            f"`dask worker {self._address}`, then run the same command again."
        )

    async def _connect(self) -> Any:
        # It would print a traceback for what we report in a sentence.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        client: Any = distributed.Client(  # type: ignore[no-untyped-call]
            self._address, timeout=CONNECT_SECONDS, asynchronous=True, set_as_default=False
        )
        try:
            await client
        except (OSError, ValueError) as error:
            await client.close()
            raise UserError(
                f"Cannot reach a Dask scheduler at {self._address} ({safe_line(str(error))}). "
                "Start one with `dask scheduler`, or leave out --scheduler."
            ) from error
        self._deserted = asyncio.create_task(_until_deserted(client))
        return client


async def _until_deserted(client: Any) -> None:
    """Dask would wait for a worker for ever."""
    empty_for = 0
    while empty_for < WORKERLESS_SECONDS and client.status == "running":
        try:
            empty_for = 0 if await client.nthreads() else empty_for + 1
        except OSError:
            return
        await asyncio.sleep(1)


def _endpoint_hash(provider: Provider) -> str:
    return content_hash("\0".join(provider.endpoint()))


_starting = threading.Lock()
_grading = threading.Lock()


@cache
def _call_loop() -> asyncio.AbstractEventLoop:
    # Not the worker's own loop, whose heartbeat must not wait while litellm is imported.
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _ask_on_worker(provider: Provider, endpoint: str, request: Request) -> Reply | NoAnswer:
    if _endpoint_hash(provider) != endpoint:
        raise UserError(
            "A Dask worker would call another endpoint than this machine. Start the workers with "
            "the same provider variables, such as OPENAI_API_BASE and the key."
        )
    # Waiting for a model needs no core, so the worker may take further jobs meanwhile.
    distributed.secede()  # type: ignore[no-untyped-call]
    with _starting:
        loop = _call_loop()
    try:
        return asyncio.run_coroutine_threadsafe(provider.ask(request), loop).result()
    except NoAnswer as error:
        # Returned, because Dask logs the arguments of a job that raises.
        return error


def _grade_on_worker(
    folder: str, code: str, build: TeamBuild, key: str, helpers: Path | None = None
) -> Verdict:
    path = Path(BUNDLED_LIBRARY, folder)
    elsewhere = [helpers.parent] if helpers else []
    case = with_helpers([load_case(path)], elsewhere)[0] if path.is_dir() else None
    if case is None or grade_key(case, code, build) != key:
        raise UserError(
            f"A Dask worker lacks the case {folder}, or has another version of it or of EmbedEval. "
            "Give the workers the same install, and your own cases and headers at the same paths."
        )
    # The grader is written for one answer per process at a time.
    with _grading:
        prepare([case])
        return grade(case, code, build)
