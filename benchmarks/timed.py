"""Run a command and measure it, with all the processes that it starts."""

import os
import subprocess
import sys
import tempfile
import time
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


def timed(command: list[str], folder: Path, variables: dict[str, str]) -> Usage:
    before, started, peak = os.times(), time.monotonic(), 0
    with tempfile.TemporaryFile("w+") as output:
        process = psutil.Popen(
            command,
            cwd=folder,
            env=clean_environment(folder, variables),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.1)
        wall, after = time.monotonic() - started, os.times()
        if process.returncode:
            output.seek(0)
            sys.exit(f"{command[0]} ended with {process.returncode}:\n{output.read()[-3000:]}")
    cpu = after.children_user + after.children_system
    return Usage(wall, cpu - before.children_user - before.children_system, peak / 1e6)
