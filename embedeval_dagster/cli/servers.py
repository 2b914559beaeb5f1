"""Dagster's webserver and daemon, as children that end when this process is told to."""

import os
import shutil
import signal
import socket
import subprocess
import sysconfig
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FrameType

from embedeval_dagster import host
from embedeval_dagster.cli.code_location import MODULE
from embedeval_dagster.errors import UserError

ADDRESS = "127.0.0.1"
STOP_SECONDS = 20
POLL_SECONDS = 0.1
# A closed terminal counts too: a daemon that outlived it would go on spending.
STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


def is_served(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex((ADDRESS, port)) == 0


def serve(dagster_home: Path, port: int, on_ready: Callable[[], None]) -> None:
    """Run both until a signal comes. If one of them ends, so does the other."""
    location = ["--module-name", MODULE, "--working-directory", str(dagster_home)]
    quiet = ["--log-level", "warning", "--code-server-log-level", "warning"]
    listen = ["--host", ADDRESS, "--port", str(port), "--dagster-log-level", "warning"]
    commands = {
        "webserver": [_script("dagster-webserver"), *location, *quiet, *listen],
        "daemon": [_script("dagster-daemon"), "run", *location, *quiet],
    }
    environment = {
        **os.environ,
        "DAGSTER_HOME": str(dagster_home),
        "DAGSTER_DISABLE_TELEMETRY": "1",
        # Python files in the user's repository must not stand in for Dagster's modules.
        "PYTHONSAFEPATH": "1",
    }
    signals: list[int] = []

    def note(number: int, frame: FrameType | None) -> None:
        signals.append(number)

    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, note)
    children: dict[str, subprocess.Popen[bytes]] = {}
    log = dagster_home / "ui.log"
    try:
        with log.open("wb") as file:
            for name, command in commands.items():
                children[name] = host.start_group(command, environment, file)
        ready = False
        while not signals:
            for name, child in children.items():
                if child.poll() is not None:
                    raise UserError(f"Dagster's {name} ended. Mend what {log} says, and retry.")
            if not ready and (ready := is_served(port)):
                on_ready()
            time.sleep(POLL_SECONDS)
    finally:
        _stop(list(children.values()))


def _script(name: str) -> str:
    """After `uv tool install`, the scripts of our dependencies are not on PATH."""
    return shutil.which(name, path=sysconfig.get_path("scripts")) or name


def _stop(children: list["subprocess.Popen[bytes]"]) -> None:
    for child in children:
        host.stop_group(child)
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.wait(STOP_SECONDS)
        host.stop_group(child, force=True)
        child.wait()
