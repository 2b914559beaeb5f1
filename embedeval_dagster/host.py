"""The few calls that differ between POSIX and Windows."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import psutil


def limit_process(pid: int, cpu_seconds: int, memory_bytes: int, file_bytes: int) -> None:
    """Cap a running child. Only Linux can; elsewhere the caller's timeout is the only limit."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ProcessLookupError):
            resource.prlimit(pid, resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
            resource.prlimit(pid, resource.RLIMIT_AS, (memory_bytes, memory_bytes))
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (file_bytes, file_bytes))
            resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))


def open_at_once(path: str, flags: int) -> int:
    """An opener for `open`, which otherwise waits for ever on a pipe that nothing writes to."""
    if sys.platform == "win32":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def start_group(
    command: list[str], folder: Path, environment: dict[str, str], log: IO[bytes]
) -> "subprocess.Popen[bytes]":
    """A child that leads its own process group, so that `stop_group` reaches all that it starts."""
    options: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        options["start_new_session"] = True
    return subprocess.Popen(command, cwd=folder, env=environment, **options)


def stop_group(leader: "subprocess.Popen[bytes]", force: bool = False) -> None:
    """Ask the group to end, or make it."""
    if sys.platform == "win32":
        if leader.poll() is None:
            leader.send_signal(signal.SIGTERM if force else signal.CTRL_BREAK_EVENT)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(leader.pid, signal.SIGKILL if force else signal.SIGTERM)


def kill_own_group() -> None:
    """End this process, which `start_group` started, and all that it started."""
    if sys.platform == "win32":
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                child.kill()
        os._exit(1)
    else:
        os.killpg(os.getpid(), signal.SIGKILL)


def when_ended(pid: int, act: Callable[[], object]) -> None:
    """Watch a parent from a thread: one that is killed outright cannot tell its children."""

    def watch() -> None:
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(pid)
            while process.status() != psutil.STATUS_ZOMBIE and process.is_running():
                time.sleep(0.2)
        act()

    threading.Thread(target=watch, daemon=True).start()
