import json

import pytest
from support.calls import MODEL, RIGHT, TEAM, WRONG, fenced
from support.endpoint import Say
from typer.testing import CliRunner

from embedeval_dagster.cli.app import app
from embedeval_dagster.errors import UserError


def embedeval(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def run(*arguments, model=MODEL):
    return embedeval("run", "--model", model, "--cases", "suite", *arguments)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture(autouse=True)
def context_file(lab):
    (lab.folder / "CLAUDE.md").write_text(TEAM.text)


def test_run_writes_a_folder_with_the_pack_hash(lab):
    result = run("--context-pack", "CLAUDE.md", "-o", "team")
    assert result.exit_code == 0
    assert "2 of 2 graded answers passed (100%)" in result.stdout
    assert "2 calls needed, 0 already stored" in result.stderr
    tracker = json.loads((lab.folder / "team" / "test_tracker.json").read_text())
    assert tracker["context_pack_hash"] == TEAM.hash
    assert tracker["results"][MODEL]["tiny-001"]["passed"]


@pytest.mark.parametrize(
    ("held", "new"), [(None, "CLAUDE.md"), ("CLAUDE.md", None), ("CLAUDE.md", "expert")]
)
def test_run_refuses_another_packs_folder_before_any_call(lab, held, new):
    run(*(["--context-pack", held] if held else []))
    with pytest.raises(UserError, match="another --output-dir"):
        run(*(["--context-pack", new] if new else []))
    assert len(lab.model.calls) == 2


def test_a_dry_run_prints_the_plan_and_leaves_nothing(lab):
    before = set(lab.folder.iterdir())
    result = run("--dry-run")
    assert result.exit_code == 0 and "Estimated cost: $0.00" in result.stdout
    assert lab.model.calls == [] and set(lab.folder.iterdir()) == before


def test_provider_errors_exit_with_3_and_are_no_failures(lab):
    lab.model.respond = lambda call: Say("down", 500)
    result = run()
    assert result.exit_code == 3
    assert "0 of 0 graded" in result.stdout and "Errors: 2" in result.stdout


def test_no_model_is_called_unless_named(lab):
    with pytest.raises(UserError, match="Give --model"):
        embedeval("run", "--cases", "suite")


def test_mock_is_labelled(lab):
    result = run(model="mock")
    assert "simulated" in result.stdout and "simulated" in result.stderr


def test_mock_is_labelled_when_its_answers_are_replayed(lab):
    run("-o", "first", model="mock")
    (lab.folder / "saved.jsonl").write_text(embedeval("answers", "--model", "mock").stdout)
    assert "(simulated)" in run("-o", "second", model="replay://saved.jsonl").stdout


def test_prompts_are_what_the_model_gets_and_can_be_answered_elsewhere(lab):
    rows = lines(embedeval("prompts", "--cases", "suite"))
    assert [row["arm"] for row in rows] == ["bare", "team", "expert"] * 2
    assert list(rows[0]) == ["case_id", "arm", "prompt_hash", "prompt"]
    run("--context-pack", "CLAUDE.md", "-o", "live")
    sent = {call.prompt for call in lab.model.calls}
    assert sent == {row["prompt"] for row in rows if row["arm"] == "team"}

    answered = [json.dumps({**row, "reply": fenced(WRONG)}) for row in rows]
    (lab.folder / "mine.jsonl").write_text("\n".join(answered))
    result = run("--context-pack", "expert", model="replay://mine.jsonl")
    assert "0 of 2 graded" in result.stdout
    assert "Tokens: not reported. Cost: unknown." in result.stdout


def test_exported_answers_replay_to_the_same_table(lab):
    lab.model.respond = lambda call: Say(
        "\u2028é\0\n" + fenced([RIGHT, WRONG][call.number % 2]), truncated=call.number == 2
    )
    live = lab.evaluate(attempts=3)
    exported = embedeval("answers")
    assert len(lines(exported)) == 12
    (lab.folder / "saved.jsonl").write_text(exported.stdout)

    assert lab.evaluate(model="replay://saved.jsonl").drop("model").equals(live.drop("model"))
    with pytest.raises(UserError, match="Give one as --model"):
        embedeval("answers")
    assert embedeval("answers", "--model", MODEL).stdout == exported.stdout
