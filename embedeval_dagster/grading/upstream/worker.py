"""The process that runs check files: one JSON request in, one JSON reply out, a line each.

It is started as a script and imports nothing of ours. Its argument, if any, is the folder that
holds the `embedeval` package.
"""

import faulthandler
import json
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import Any


def serve() -> None:
    sys.path[:0] = sys.argv[1:]
    # Checks may print or read, so the two pipes move out of their reach.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    for line in requests:
        request = json.loads(line)
        # This timer needs no interpreter lock, so it also ends a regular expression that runs
        # away, and does so even when the parent is gone.
        faulthandler.dump_traceback_later(request["seconds"], exit=True)
        reply = _judge(request["files"], request["code"])
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), file=replies, flush=True)


def _judge(files: list[str], code: str) -> dict[str, Any]:
    # All are loaded first: grading with half of them would count failures but never a pass.
    checks = {}
    for file in files:
        try:
            checks[file] = _load(file).run_checks
        except (Exception, SystemExit) as error:
            return {"file": file, "unloadable": repr(error)}
    for file, run_checks in checks.items():
        try:
            failed = [
                (str(item.check_name), f"expected {item.expected}, found {item.actual}")
                for item in run_checks(code)
                if not item.passed
            ]
        except ImportError as error:
            return {"file": file, "unloadable": repr(error)}
        except Exception as error:
            # Checks count on this: they index into the answer for what it must hold.
            failed = [("check_raised", repr(error))]
        if failed:
            return {"file": file, "failed": failed}
    return {}


def _load(file: str) -> ModuleType:
    """From the source, since cached bytecode can miss an edit made within the same second."""
    module = ModuleType(f"case_checks.{Path(file).stem}")
    module.__file__ = file
    exec(compile(Path(file).read_bytes(), file, "exec"), module.__dict__)
    return module


if __name__ == "__main__":
    serve()
