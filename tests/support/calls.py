"""Tiny cases and a scripted model, for tests of calling, storing and evaluating."""

import os
import subprocess
import sys
import time

import pytest
import tenacity
from support.endpoint import Endpoint

from embedeval_dagster.cases.discovery import load_case
from embedeval_dagster.evaluation import caller
from embedeval_dagster.evaluation.evaluate import evaluate
from embedeval_dagster.evaluation.plan import plan_trials
from embedeval_dagster.evaluation.trials import arm_trials
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.settings import Settings

MODEL = "openai/gpt-4o-mini"
RIGHT = "int twice(int x) { return 2 * x; }\n"
WRONG = "int twice(int x) { return x; }\n"
UNBUILT = "int twice(int x) { return acme_double(x); }\n"
TEAM = Pack(name="CLAUDE.md", text="Double numbers with acme_double().\n")
SCENARIO = """\
from embedeval_dagster.grading.checks import check, expect_equal

@check("F8")
def doubles(board):
    expect_equal(board.call("twice", 21), 42, "twice(21)")
"""


def fenced(code):
    return f"Here it is:\n\n```c\n{code}```\n"


def write_case(suite, number, factors="F8"):
    folder = suite / f"tiny-{number:03}"
    files = {
        "metadata.yaml": f"id: {folder.name}\ncategory: tiny\nplatform: cmsis\ndifficulty: easy\n"
        f"title: Twice\nfactors: [{factors}]\nentry_points: [twice]\nfaulty: {{same.c: doubles}}\n",
        "prompt.md": f"Task {number}: write `int twice(int x)`.\n",
        "scenario.py": SCENARIO,
        "reference/product.c": RIGHT,
        "faulty/same.c": WRONG,
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return load_case(folder)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


class Lab:
    """A folder with two cases and a store, and a model that answers rightly until told not to."""

    def __init__(self, folder, model):
        self.folder = folder
        self.home = folder / ".embedeval"
        self.model = model
        self.cases = [write_case(folder / "suite", number) for number in (1, 2)]

    def settings(self, **chosen):
        return Settings(**{"home": self.home, "model": MODEL, **chosen})

    def trials(self, packs=(None, TEAM), **chosen):
        return arm_trials(packs, self.cases, self.settings(**chosen), default_attempts=1)

    def plan(self, packs=(None, TEAM), **chosen):
        return plan_trials(self.trials(packs, **chosen), self.settings(**chosen))

    def evaluate(self, packs=(None, TEAM), **chosen):
        """Afterwards, `model.calls` holds this evaluation's calls alone."""
        self.model.calls.clear()
        return evaluate(self.trials(packs, **chosen), self.settings(**chosen))

    def start(self, *arguments, prelude="", **options):
        """The real command, in a process of its own."""
        program = f"{prelude}\nfrom embedeval_dagster.cli.app import main\nmain()"
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [sys.executable, "-c", program, *arguments], text=True, **(pipes | options)
        )


@pytest.fixture
def lab(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("EMBEDEVAL_", "OPENAI_", "ANTHROPIC_", "CLAUDE_CODE_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(caller, "BACK_OFF", tenacity.wait_fixed(0.01))
    monkeypatch.setattr(caller, "OVERLOAD_BACK_OFF", tenacity.wait_fixed(0.05))
    with Endpoint(lambda call: fenced(RIGHT)) as model:
        for name, value in model.variables.items():
            monkeypatch.setenv(name, value)
        yield Lab(tmp_path, model)
