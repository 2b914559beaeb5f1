"""The tutorial, followed word for word."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from support.project import enter_project

TUTORIAL = Path(__file__).parents[2] / "docs/writing-cases.md"


def embedeval(*arguments):
    command = [Path(sys.executable).with_name("embedeval"), *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.fixture
def project(tmp_path, monkeypatch):
    return enter_project(tmp_path, monkeypatch).write({"CLAUDE.md": "Mask interrupts briefly.\n"})


def test_the_tutorial_reaches_a_report(project):
    tokens = MarkdownIt().parse(TUTORIAL.read_text(encoding="utf-8"))
    printed = {}
    for index, token in enumerate(tokens):
        if token.info == "sh":
            arguments = shlex.split(token.content)[1:]
            done = embedeval(*arguments)
            assert done.returncode == 0, done.stdout + done.stderr
            printed[arguments[0]] = done.stdout
            if arguments[0] == "new-case":
                for folder in ("context", "reference", "faulty"):
                    shutil.rmtree(project.root / "cases/motor-001" / folder)
        elif token.type == "fence":
            project.write({tokens[index - 2].content.strip("`"): token.content})
    promised = re.search(r"it prints `(.*?)`", TUTORIAL.read_text(encoding="utf-8"))[1]
    assert promised in printed["validate"]
    assert all(word in printed["measure"] for word in ("motor", "malloc", "floating"))


def test_a_new_case_is_valid_and_is_never_overwritten(project):
    assert embedeval("new-case", "radio-link-001").returncode == 0
    assert "1 of 1 cases are valid" in embedeval("validate", "--cases", "cases").stdout
    project.write({"cases/radio-link-001/prompt.md": "Mine."})
    assert embedeval("new-case", "radio-link-001").returncode == 2
    assert (project.root / "cases/radio-link-001/prompt.md").read_text() == "Mine."


@pytest.mark.parametrize("case_id", ["../up-001", "no-number", "dma-001"])
def test_a_bad_or_taken_id_is_refused(project, case_id):
    assert embedeval("new-case", case_id).returncode == 2
    assert not (project.root / "cases").exists()
