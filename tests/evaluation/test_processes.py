"""The real command in processes of its own: killed, interrupted, doubled and watched."""

import json
import os
import random
import signal
import sys
import threading
from collections import Counter

import psutil
import pytest
from support.calls import MODEL, RIGHT, WRONG, fenced, wait_until
from support.endpoint import Say

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")

RUN = ("run", "--model", MODEL, "--cases", "suite", "--attempts", "20", "--concurrency", "4")


def by_case(call):
    return Say(fenced(RIGHT if "Task 1" in call.prompt else WRONG), delay=0.02)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_an_ended_run_loses_only_calls_in_flight(lab, ending):
    dice, answered, hold = random.Random(4), Counter(), threading.Event()

    def respond(call):
        if dice.random() < 0.2:
            return dice.choice([Say(status=500), Say(status=503), Say(drop=True)])
        if answered.total() >= 15:
            hold.wait()
        answered[call.prompt] += 1
        return by_case(call)

    lab.model.respond = respond
    process = lab.start(*RUN, start_new_session=True)
    wait_until(lambda: answered.total() >= 15)
    workers = psutil.Process(process.pid).children(recursive=True)
    if ending == "SIGKILL":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
    _, errors = process.communicate(timeout=120)
    assert process.returncode != 0 and "Traceback" not in errors
    wait_until(lambda: not any(map(is_running, workers)))

    stored = lab.plan([None], attempts=20).stored
    assert stored >= answered.total() - 4
    hold.set()
    lab.model.respond = by_case
    results = lab.evaluate([None], attempts=20)
    assert len(lab.model.calls) == 40 - stored
    assert results["outcome"].to_list() == ["pass"] * 20 + ["fail"] * 20


def test_two_runs_share_a_store_and_pay_once(lab):
    hold = threading.Event()
    lab.model.respond = lambda call: hold.wait() and by_case(call)
    first = lab.start(*RUN, "-o", "first")
    wait_until(lambda: lab.model.calls)
    second = lab.start(*RUN, "-o", "second")
    assert any("Another run" in line for line in second.stderr)
    assert lab.plan([None], attempts=20).calls == 40  # A reader is not kept waiting.
    hold.set()

    assert first.communicate()[0] == second.communicate()[0]
    assert (first.returncode, second.returncode, len(lab.model.calls)) == (0, 0, 40)


def test_a_disk_that_fills_stops_the_run_and_keeps_what_was_written(lab):
    lab.model.respond = lambda call: "Long prose. " * 25_000 + fenced(RIGHT)
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000))"
    lab.evaluate([None])  # The compiler's cache is filled outside the limit.
    lab.model.calls.clear()
    process = lab.start(*RUN, prelude=limit)
    _, errors = process.communicate()

    assert process.returncode == 2 and "Traceback" not in errors
    assert "Free some space" in errors
    assert len(lab.model.calls) <= 6 + 4
    assert lab.plan([None], attempts=20).stored == 2 + 6


def test_only_the_model_is_contacted_and_a_stored_run_loads_no_heavy_library(lab):
    watch = """
import atexit, json, sys
hosts = set()
def hook(event, arguments):
    if event == "socket.connect": hosts.add(str(arguments[1]))
    if event in ("socket.getaddrinfo", "socket.gethostbyname"): hosts.add(str(arguments[:2]))
sys.addaudithook(hook)
heavy = lambda: sorted({"litellm", "dagster", "scipy", "unicorn"} & set(sys.modules))
atexit.register(lambda: print(json.dumps([sorted(hosts), heavy()])))
"""
    seen = [lab.start(*RUN, prelude=watch).communicate()[0].splitlines()[-1] for _ in range(2)]
    assert json.loads(seen[0]) == [[str(lab.model.server_address)], ["litellm"]]
    assert json.loads(seen[1]) == [[], []]


def test_a_terminal_asks_above_one_dollar(lab):
    ours, theirs = os.openpty()
    costly = ("run", "--model", "openai/gpt-4o", "--cases", "suite", "--attempts", "100")
    process = lab.start(*costly, stdin=theirs, stderr=theirs)
    os.write(ours, b"n\n")
    process.communicate()
    assert b"Go ahead?" in os.read(ours, 10_000)
    assert (process.returncode, lab.model.calls) == (3, [])
