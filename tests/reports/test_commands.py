import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.arms import alike, arm, write_upstream_tracker
from support.project import enter_project
from typer.testing import CliRunner

from embedeval_dagster.analysis.run_folder import write_run_folder
from embedeval_dagster.cli.app import app
from embedeval_dagster.errors import UserError
from embedeval_dagster.grading.verdict import CodeFacts

FACTS = CodeFacts(
    calls=("printk",),
    floating_point=False,
    recursion=False,
    ram_bytes=0,
    flash_bytes=0,
    stack_bytes=0,
)
UPSTREAM_FIELDS = {
    "runs": "label pack_hash model n_cases pass_rate max_attempts "
    "input_tokens output_tokens cost_usd",
    "per_category": "category n_cases bare_pass_rate team_pass_rate expert_pass_rate "
    "effect_counts lift gap",
    "per_case": "case_id category bare_passed team_passed expert_passed bare_attempts "
    "team_attempts expert_attempts bare_to_expert_effect bare_to_team_effect",
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    project = enter_project(tmp_path, monkeypatch)
    for name, letters, pack in (("b", "PPP", None), ("t", "FFF", "t"), ("e", "PPP", "e")):
        results = arm(alike(8, letters), pack, code=f"int {name};", detail="lost", facts=FACTS)
        write_run_folder(Path(name), results, pack, "m")
    return project


def run(command, exit_code=0):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return " ".join(result.stdout.split())


def read(name):
    return Path(name).read_text(encoding="utf-8")


def test_every_format_is_written_with_house_rules(project):
    project.write({"embedeval.toml": '[rules]\nforbidden_calls = ["printk"]'})
    printed = run(
        "context-compare --bare b --team t --expert e --per-case "
        "--output new/r.JSON --output-md r.md --output-html r.html"
    )
    for text in (printed, read("r.md"), read("r.html"), read("new/r.JSON")):
        assert "The team pack hurts" in text
        assert "no printk()" in text
        assert "dma-007" in text
    report = json.loads(read("new/r.JSON"))
    for part, fields in UPSTREAM_FIELDS.items():
        assert set(fields.split()) <= report[part][0].keys()


def test_a_drop_from_the_baseline_fails_even_when_the_report_replaces_it():
    run("context-compare --bare b --team e --output r.json")
    run("context-compare --bare b --team e --baseline r.json")
    assert "dropped" in run(
        "context-compare --bare b --team t --baseline r.json --output r.json", 1
    )
    assert json.loads(read("r.json"))["baseline"]["change"] == -1


def test_provider_errors_exit_as_incomplete():
    write_run_folder(Path("t"), arm({"dma-000": "EEE"}, "t"), "t", "m")
    assert "3 errors" in run("context-compare --bare b --team t", 3)


def test_harmful_inspect_shows_the_finding_and_the_diff():
    printed = run("harmful-inspect --bare b --team t --output h.json --output-md h.md")
    assert "Seen: lost" in printed
    assert "-int b; +int t;" in printed
    assert "```diff" in read("h.md")
    assert [case["classification"] for case in json.loads(read("h.json"))] == ["likely-real"] * 8


def test_context_diagnose_names_the_principle():
    assert "Add: D2" in run("context-diagnose --team t --expert e --output d.json")
    assert json.loads(read("d.json"))["per_category"][0]["needs_coverage"]


def test_with_no_folders_they_read_the_latest_measurement(project):
    project.write({"CLAUDE.md": "Be brief."})
    run("measure --model mock --category kconfig --output m.json")
    measured = json.loads(read("m.json"))
    run("harmful-inspect --output h.json")
    harmful = [(case["case_id"], case["arm"]) for case in json.loads(read("h.json"))]
    assert harmful == [
        (case["case_id"], pack)
        for case in measured["per_case"]
        for pack in ("team", "expert")
        if case[f"bare_to_{pack}_effect"] == "harmful"
    ]
    assert "simulated" in run("context-diagnose --output d.json")
    assert json.loads(read("d.json"))["gap"]["value"] == measured["overall"]["gap"]
    with pytest.raises(UserError, match="no measurement of other"):
        run("context-diagnose --model other")


def test_upstreams_folders_say_what_they_cannot_tell():
    write_upstream_tracker(Path("ub"), {"adc-001": {}})
    write_upstream_tracker(Path("ue"), {"adc-001": {"passed": False, "failed_at_layer": 0}}, "e")
    printed = run("harmful-inspect --bare ub --expert ue")
    assert "likely-brittleness (text-checked)" in printed
    assert "no answers" in printed
    assert "Text checks name no factor" in run("context-diagnose --team ue --expert ub")
    assert "tokens not recorded" in run("context-compare --bare ub --expert ue")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("context-compare --bare b", "Give --team, --expert or both"),
        ("context-compare --bare b --expert e --include-team-effect", "Give --team"),
        ("context-compare --bare b --team nowhere", "holds no test_tracker.json"),
        ("context-compare --bare b --team t --output r.txt", "End it in .json or .md or .html"),
        ("context-compare --bare b --team t --output-md b", "it is a folder"),
        ("context-compare --bare b --team t --output-json t/test_tracker.json", "run's results"),
        ("context-compare --bare b --team t --output-json r --output-md r", "one file"),
        ("harmful-inspect --team t", "Give --bare"),
        ("harmful-inspect --output r.html", "End it in .json or .md"),
        ("harmful-inspect", "holds no measurement"),
        ("context-diagnose --team t", "Give both"),
        ("context-diagnose --gap-threshold nan", "0 to 100"),
    ],
)
def test_bad_input_names_the_next_step(command, message):
    with pytest.raises(UserError, match=message):
        run(command)


def test_comparing_loads_no_slow_library():
    code = "from embedeval_dagster.cli.app import main; main()"
    command = [sys.executable, "-X", "importtime", "-c", code]
    arguments = ["context-compare", "--bare", "b", "--team", "t"]
    done = subprocess.run([*command, *arguments], capture_output=True, check=True)
    loaded = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert "polars" in loaded
    assert not loaded & {"dagster", "litellm", "scipy", "plotly", "duckdb"}
