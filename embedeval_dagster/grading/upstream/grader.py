"""Answer -> the verdict of a case's own static.py and behavior.py."""

import atexit
import contextlib
import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

from embedeval_dagster.cases.upstream import UpstreamCase
from embedeval_dagster.grading.verdict import Ungraded, Verdict

TIME_LIMIT_SECONDS = 30.0
WORKER_SCRIPT = Path(__file__).with_name("worker.py")


class _Worker:
    """Kept between answers, since importing the helpers costs far more than the checks do."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._helpers: tuple[Path | None, str] | None = None
        self._lock = threading.Lock()

    def ask(self, case: UpstreamCase, code: str) -> dict[str, Any]:
        files = [str(file) for file in case.check_files]
        request = json.dumps({"files": files, "code": code, "seconds": TIME_LIMIT_SECONDS})
        with self._lock:
            process = self._process_for(case)
            assert process.stdin and process.stdout
            start = time.monotonic()
            try:
                process.stdin.write(request.encode() + b"\n")
                process.stdin.flush()
                reply: dict[str, Any] = json.loads(process.stdout.readline())
            except (OSError, ValueError):
                self.stop()
                late = time.monotonic() - start >= TIME_LIMIT_SECONDS
                cause = f"took over {TIME_LIMIT_SECONDS:g} s" if late else "ended their process"
                raise Ungraded(f"the checks in {case.path / 'checks'} {cause}") from None
            return reply

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with contextlib.suppress(OSError), process:
                process.kill()

    def _process_for(self, case: UpstreamCase) -> "subprocess.Popen[bytes]":
        helpers = (case.helpers, case.helpers_hash)
        if self._process is None or self._process.poll() is not None or helpers != self._helpers:
            self.stop()
            search = [str(case.helpers.parent)] if case.helpers else []
            self._helpers = helpers
            # -B leaves the checkout as it is; -P keeps this folder off the import path.
            self._process = subprocess.Popen(
                [sys.executable, "-B", "-P", str(WORKER_SCRIPT), *search],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONHASHSEED": "0"},
            )
        return self._process


_worker = _Worker()
atexit.register(_worker.stop)


def grade_text(case: UpstreamCase, code: str) -> Verdict:
    if not case.check_files:
        raise Ungraded(f"the checks in {case.path / 'checks'} are gone")
    reply = _worker.ask(case, code)
    if not reply:
        return Verdict(outcome="pass")
    if "unloadable" in reply:
        step = "" if case.helpers else ". Add an upstream checkout's cases folder with --cases"
        raise Ungraded(f"{reply['file']} does not load: {reply['unloadable']:.300}{step}")
    return Verdict(
        outcome="fail",
        failed_at_layer=case.check_files[Path(reply["file"])],
        failed_checks=tuple(name for name, _ in reply["failed"]),
        detail="\n".join(f"{name}: {found:.300}" for name, found in reply["failed"]),
    )
