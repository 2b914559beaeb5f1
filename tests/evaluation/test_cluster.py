import json
import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest
from support.calls import RIGHT, WRONG, fenced, wait_until

from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation import cluster
from embedeval_dagster.store.database import connect

LOOPBACK_ONLY = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def dask(stack, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK_ONLY]
    process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
    stack.callback(process.kill)
    return process


def test_two_workers_with_one_killed_give_the_table_of_a_local_run(lab, monkeypatch):
    def by_arm(call):
        return fenced(RIGHT if "Team" in call.prompt else WRONG)

    lab.model.respond = by_arm
    local = lab.evaluate(attempts=10, home=lab.folder / "local")

    with ExitStack() as stack:
        file = lab.folder / "scheduler.json"
        dask(stack, "scheduler", "--port", "0", "--scheduler-file", str(file))
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]

        with monkeypatch.context() as patch, pytest.raises(UserError, match="has no workers"):
            patch.setattr(cluster, "WORKERLESS_SECONDS", 1)
            lab.evaluate(scheduler=address)

        # The first worker is killed while it holds calls, and the second must take them over.
        worker = ("worker", address, "--nthreads", "1", "--no-nanny")
        doomed, killing = dask(stack, *worker), threading.Lock()

        def respond(call):
            if call.number >= 12:
                with killing:
                    if doomed.poll() is None:
                        wait_until(lambda: lab.model.in_flight == 4)
                        dask(stack, *worker)
                        doomed.kill()
                        doomed.wait()
            return by_arm(call)

        lab.model.respond = respond
        spread = lab.evaluate(attempts=10, scheduler=address, concurrency=4)
        assert len(lab.model.calls) == 40 + 4
        assert spread.drop("answered_at").equals(local.drop("answered_at"))
        with connect(lab.home) as connection:
            assert connection.execute("SELECT count(*) FROM answers").fetchall() == [(40,)]

        for name in ("OPENAI_API_BASE", "OPENAI_BASE_URL"):
            monkeypatch.setenv(name, f"{lab.model.url}/elsewhere")
        with pytest.raises(UserError, match="another endpoint"):
            lab.evaluate(scheduler=address)
        assert lab.model.calls == []


def test_a_scheduler_that_is_not_there_is_named(lab):
    with pytest.raises(UserError, match="Start one with `dask scheduler`"):
        lab.evaluate(scheduler="nonsense://127.0.0.1")
