"""Run a command and measure it, with all the processes that it starts."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

EMBEDEVAL = str(Path(sys.executable).with_name("embedeval"))


class Usage(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    # The highest sum of resident sizes, which counts a shared library once per process.
    peak_megabytes: float


def clean_environment(folder: Path, variables: dict[str, str]) -> dict[str, str]:
    """None of the user's keys or settings: a benchmark must never reach a paid model."""
    kept = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    return kept | {"EMBEDEVAL_HOME": str(folder / "store")} | variables


def timed(
    command: list[str],
    folder: Path,
    variables: dict[str, str],
    exits: Collection[int] = (0,),
    until: str | None = None,
) -> Usage:
    """`until` is for a server: the clock stops when it prints that, and it is then ended."""
    before, started, peak = os.times(), time.monotonic(), 0
    log = folder / "output.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=clean_environment(folder, variables),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    # A thread waits, so that the time is not rounded up to the next look at the memory.
    waiter = threading.Thread(target=process.wait)
    waiter.start()
    while waiter.is_alive() and not (until and until in log.read_text("utf-8")):
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        waiter.join(0.1)
    wall = time.monotonic() - started
    if waiter.is_alive():
        process.terminate()
        waiter.join()
    elif process.returncode not in exits:
        sys.exit(f"{command} ended with {process.returncode}:\n{log.read_text('utf-8')[-3000:]}")
    after = os.times()
    cpu = after.children_user + after.children_system
    return Usage(wall, cpu - before.children_user - before.children_system, peak / 1e6)
