import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from support.calls import RIGHT, TEAM, fenced
from support.endpoint import Say

from embedeval_dagster.cases.prompt import build_prompt
from embedeval_dagster.errors import UserError
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.providers.base import NoAnswer
from embedeval_dagster.providers.claude_code import read_output

MODEL = "claude-code://sonnet"
RESULT = {
    "type": "result",
    "subtype": "success",
    "is_error": False,
    "result": "23;",
    "total_cost_usd": 0.25,
    "usage": {
        "input_tokens": 1,
        "cache_creation_input_tokens": 20,
        "cache_read_input_tokens": 300,
        "output_tokens": 7,
    },
    "modelUsage": {"claude-small": {"outputTokens": 1}, "claude-large": {"outputTokens": 6}},
}


def piece(text, model="claude-large"):
    content = [{"type": "thinking", "thinking": "Hmm."}, {"type": "text", "text": text}]
    return {"type": "assistant", "message": {"model": model, "content": content}}


def read(output):
    return read_output(json.dumps(output), "")


def test_one_object_gives_all_three_input_counts():
    assert read(RESULT).model_dump(exclude={"answered_at"}) == {
        "reply": "23;",
        "truncated": False,
        "input_tokens": 321,
        "cached_tokens": 300,
        "output_tokens": 7,
        "cost_usd": 0.25,
        "reported_model": "claude-large",
    }


def test_a_continued_answer_is_joined():
    assert read([{"type": "system"}, piece("int a = 1"), piece("23;"), RESULT]).reply == (
        "int a = 123;"
    )


def test_an_answer_that_never_ends_is_truncated():
    notice = "API Error: Claude's response exceeded the 32000 output token maximum."
    ending = RESULT | {"is_error": True, "result": notice}
    reply = read([piece("int a"), piece(notice, "<synthetic>"), ending])
    assert (reply.reply, reply.truncated) == ("int a", True)


def test_a_price_that_the_cli_made_up_is_no_cost():
    assert read(RESULT | {"modelUsage": {"mine": {"costBasis": "unknown"}}}).cost_usd is None


@pytest.mark.parametrize(
    "output",
    [RESULT | {"is_error": True, "api_error_status": status} for status in (429, 500, None)]
    + [RESULT | {"result": ""}, [], "Segmentation fault"],
)
def test_an_error_or_an_empty_result_is_no_answer(output):
    with pytest.raises(NoAnswer) as raised:
        read(output)
    assert raised.value.transient


@pytest.mark.parametrize(
    ("status", "text", "fix"),
    [(401, "", "log in"), (None, "Please run /login", "log in"), (404, "", "Check --model")],
)
def test_a_fault_of_set_up_names_the_fix(status, text, fix):
    with pytest.raises(UserError, match=fix):
        read(RESULT | {"is_error": True, "api_error_status": status, "result": text})


def test_a_missing_cli_names_the_fix(lab, monkeypatch):
    monkeypatch.setenv("PATH", str(lab.folder))
    with pytest.raises(UserError, match="npm install"):
        lab.evaluate(model=MODEL)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script")
def test_the_cli_runs_in_an_empty_folder_with_the_prompt_on_its_input(lab, monkeypatch):
    script, seen = lab.folder / "claude", lab.folder / "seen.json"
    script.write_text(
        f"#!{sys.executable}\nimport json, os, sys\n"
        f"json.dump([sys.argv, os.listdir(), sys.stdin.read()], open({str(seen)!r}, 'w'))\n"
        f"print({json.dumps(RESULT | {'result': fenced(RIGHT)})!r})\n"
    )
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(lab.folder), prepend=os.pathsep)
    del lab.cases[1]

    assert lab.evaluate([TEAM], model=MODEL).select("outcome", "cost_usd").row(0) == ("pass", 0.25)
    arguments, files, prompt = json.loads(seen.read_text())
    assert (files, prompt) == ([], build_prompt(lab.cases[0], TEAM).text)
    assert "--safe-mode" in arguments and arguments[-2:] == ["--model", "sonnet"]


@pytest.mark.skipif("REAL_CLAUDE" not in os.environ, reason="set REAL_CLAUDE to the CLI's path")
def test_the_real_cli_sends_no_instruction_file_hook_tool_or_attachment(lab, monkeypatch):
    home, work = lab.folder / "home", lab.folder / "work"
    for folder in (home / ".claude", work, lab.folder):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "CLAUDE.md").write_text(f"MARKER in {folder.name}")
    (work / "notes.txt").write_text("MARKER in notes")
    hooks = {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "echo MARKER hook"}]}]}
    (home / ".claude" / "settings.json").write_text(json.dumps({"hooks": hooks}))
    monkeypatch.chdir(work)
    monkeypatch.setattr(tempfile, "tempdir", str(work))
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", str(Path(os.environ["REAL_CLAUDE"]).parent), prepend=os.pathsep)
    monkeypatch.setenv("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
    pack = Pack(name="CLAUDE.md", text=f"See @{work / 'notes.txt'}")

    # A plain call sends all five, so this test can fail.
    subprocess.run(["claude", "-p"], input=pack.text, text=True, capture_output=True, check=True)
    plain = json.dumps([call.body for call in lab.model.calls])
    for where in ("in .claude", "in work", f"in {lab.folder.name}", "in notes", "hook"):
        assert f"MARKER {where}" in plain

    del lab.cases[1]
    pieces = [Say(fenced(RIGHT)[:30], truncated=True), Say(fenced(RIGHT)[30:], model="served")]
    lab.model.respond = lambda call: pieces[call.number]
    [row] = lab.evaluate([pack], model=MODEL).to_dicts()
    assert (row["code"].strip(), row["reported_model"]) == (RIGHT.strip(), "served")
    assert "MARKER" not in json.dumps([call.body for call in lab.model.calls])
    assert not any(call.body.get("tools") for call in lab.model.calls)
