"""Every `embedeval` line in the docs' code blocks, on a few cases, with `mock` for paid models."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer
from markdown_it import MarkdownIt
from support.project import enter_project
from typer.testing import CliRunner

from embedeval_dagster.cases import discovery
from embedeval_dagster.cli.app import app

ROOT = Path(__file__).parents[2]
TUTORIAL = "writing-cases.md"  # It has a test of its own.
COMMAND = re.compile(r"^(?:\$ )?(?:uv run )?embedeval (.*)", re.M)
PAID_MODEL = re.compile(r"(?<= )(?:--models?[ =]|-m ?+)(?!replay://)\S+")
# These serve until stopped, or need a server. Their options are checked, and other tests run them.
NOT_RUN = {"ui", "--scheduler"}
PACK = "# Interrupts\n\nMask them briefly.\n\n# Errors\n\nCheck every return code.\n"


def commands_of(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    code = "".join(token.content for token in tokens if token.type in ("fence", "code_block"))
    lines = COMMAND.findall(code.replace("\\\n", " "))
    # Installing completion would edit the developer's shell profile.
    return [PAID_MODEL.sub("-m mock", line) for line in lines if "--install-completion" not in line]


PAGES = {
    page.name: commands
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    if page.name != TUTORIAL and (commands := commands_of(page))
}


def run(line):
    arguments, target = shlex.split(line, comments=True), None
    if ">" in arguments:
        *arguments, _, target = arguments
    if NOT_RUN.intersection(arguments):
        typer.main.get_command(app).commands[arguments[0]].make_context(line, arguments[1:])
        return
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, f"embedeval {line}\n{result.output}"
    if target:
        Path(target).write_text(result.stdout, encoding="utf-8")


def small_library(folder):
    """The cases that the docs name, and one of each category that they name."""
    words = {word for lines in PAGES.values() for line in lines for word in line.split()}
    for case in discovery.BUNDLED_LIBRARY.iterdir():
        if {case.name, case.name.removesuffix("-001")} & words:
            shutil.copytree(case, folder / case.name)
    return folder


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    """A repository that holds what the docs take for granted."""
    folder = tmp_path_factory.mktemp("docs")
    with pytest.MonkeyPatch.context() as patch:
        project = enter_project(folder, patch)
        patch.setattr(discovery, "BUNDLED_LIBRARY", library := small_library(folder / "library"))
        project.write({"CLAUDE.md": PACK}).commit()
        run("measure --model mock --output last-release.json")
        run("measure --model mock --category dma")
        run("answers > answered.jsonl")
        for arm, pack in {"bare": None, "team": "CLAUDE.md", "expert": "expert"}.items():
            option = f"--context-pack {pack}" if pack else ""
            run(f"run --model mock --output-dir runs/{arm} {option}")
        shutil.copytree("runs", "old")
        shutil.copytree(ROOT / "context_packs", "context_packs")
        for suite in ("firmware/cases", "path/to/checkout/cases"):
            run(f"new-case pump-001 --cases {suite}")
        answer = min((library / "dma-001/reference").iterdir()).read_text(encoding="utf-8")
        project.write({"answer.c": answer, "reply.md": f"Here:\n\n```c\n{answer}```\n"})
        yield project


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_of_a_page_run_in_order(page, firmware, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(firmware.root, tmp_path / "firmware"))
    for line in PAGES[page]:
        run(line)
