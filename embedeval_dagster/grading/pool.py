"""Worker processes for grading."""

import os
import signal
from concurrent.futures import Executor
from functools import cache

import loky

from embedeval_dagster.host import when_ended

IDLE_SECONDS = 300


@cache
def cores() -> int:
    """The cores that this process may use, which in a container is not the machine's count."""
    return int(loky.cpu_count())


def grading_pool(workers: int | None = None) -> Executor:
    """One worker per core. Use it in a `with` block."""
    pool: Executor = loky.ProcessPoolExecutor(
        workers or cores(), initializer=_serve, initargs=(os.getpid(),)
    )
    return pool


def shared_pool() -> Executor:
    """The process's lasting pool, which is replaced when broken. Do not shut it down.

    A command that evaluates many times thus starts its workers once.
    """
    pool: Executor = loky.get_reusable_executor(
        cores(), timeout=IDLE_SECONDS, initializer=_serve, initargs=(os.getpid(),)
    )
    return pool


def _serve(parent: int) -> None:
    # Ctrl-C reaches the whole process group, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    when_ended(parent, lambda: os._exit(1))
