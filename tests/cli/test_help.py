import os
import pkgutil
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from support.cli_reference import PAGE, reference, visible_commands
from typer.testing import CliRunner

from embedeval_dagster.cli import commands
from embedeval_dagster.cli.app import PANELS, app


def printed(*arguments):
    result = CliRunner().invoke(app, arguments, prog_name="embedeval")
    assert result.exit_code == 0, result.output
    return result.output


def test_every_command_is_listed_and_the_main_job_comes_first():
    listed = {module.__name__ for modules in PANELS.values() for module in modules}
    assert listed == {
        m.name for m in pkgutil.iter_modules(commands.__path__, commands.__name__ + ".")
    }
    assert re.search(r"^│ (\w+)", printed("--help"), re.M)[1] == "measure"


@pytest.mark.parametrize("command", ["", *visible_commands()])
def test_help_has_an_example_and_no_python_types(command):
    text = printed(*command.split(), "--help")
    assert f"Example: embedeval {command}" in text
    assert not re.search(r"<[a-z\[\] ]+>|\[\[", text)


def test_version():
    assert printed("--version") == f"embedeval {version('embedeval-dagster')}\n"


@pytest.mark.parametrize(
    ("words", "offered"),
    [("embedeval mea", ["measure"]), ("embedeval gate --ba", ["--base"]), ("embedeval age", [])],
)
def test_the_shell_completes_commands_and_options(words, offered):
    asked = {
        "_EMBEDEVAL_COMPLETE": "complete_bash",
        "COMP_WORDS": words,
        "COMP_CWORD": str(words.count(" ")),
    }
    script = Path(sys.executable).with_name("embedeval")
    assert subprocess.check_output([script], env=os.environ | asked, text=True).split() == offered


def test_the_reference_is_in_step():
    stale = "Run `uv run python tests/support/cli_reference.py`."
    assert PAGE.read_text(encoding="utf-8") == reference(), stale
