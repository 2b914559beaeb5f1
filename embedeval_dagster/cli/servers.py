"""Dagster's webserver and daemon, as children that end with this process, however it ends."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FrameType

from embedeval_dagster import host
from embedeval_dagster.cli import tethered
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


def serve(variables: dict[str, str], port: int, on_ready: Callable[[], None]) -> None:
    """Run both until a signal comes. If one of them ends, so does the other."""
    folder = Path(variables["DAGSTER_HOME"])
    location = ["--module-name", MODULE]
    quiet = ["--log-level", "warning", "--code-server-log-level", "warning"]
    listen = ["--host", ADDRESS, "--port", str(port), "--dagster-log-level", "warning"]
    script = [sys.executable, "-m", tethered.__name__, str(os.getpid())]
    commands = {
        "webserver": [*script, "dagster-webserver", *location, *quiet, *listen],
        "daemon": [*script, "dagster-daemon", "run", *location, *quiet],
    }
    signals: list[int] = []

    def note(number: int, frame: FrameType | None) -> None:
        signals.append(number)

    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, note)
    children: dict[str, subprocess.Popen[bytes]] = {}
    log = folder / "ui.log"
    try:
        with log.open("wb") as file:
            for name, command in commands.items():
                children[name] = host.start_group(
                    command, folder, {**os.environ, **variables}, file
                )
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


def _stop(children: list["subprocess.Popen[bytes]"]) -> None:
    for child in children:
        host.stop_group(child)
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.wait(STOP_SECONDS)
        host.stop_group(child, force=True)
        child.wait()
