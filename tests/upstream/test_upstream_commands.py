import json

import pytest
from support.checkout import RIGHT, case_files
from typer.testing import CliRunner

from embedeval_dagster.cli.app import app
from embedeval_dagster.errors import UserError

RUN = "run --cases up/cases -m mock -o out"


def embedeval(command, exit_code=0):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result.output


def test_list_grade_and_validate_mark_the_cases(checkout):
    listed = embedeval("list --cases up/cases --private-cases held-out -v")
    assert listed.count("(text-checked)") == 3 and listed.count("(private)") == 1
    [row] = json.loads(embedeval("list --cases up/cases --tier challenge --json"))
    assert (row["id"], row["text_checked"]) == ("led-002", True)

    checkout.write({"right.c": RIGHT, "wrong.c": "blink();"})
    graded = embedeval("grade led-001 right.c wrong.c --cases up/cases", 1)
    assert "right.c: pass (text-checked)" in graded
    assert "wrong.c: fail: has_k_msleep (layer 3, text-checked)" in graded

    assert "led-001: ok (text-checked)" in embedeval("validate --cases up/cases/led-001")
    checkout.write({"up/cases/led-001/reference/main.c": "blink();"})
    assert "INVALID" in embedeval("validate --cases up/cases/led-001", 1)


def test_retest_only_runs_what_is_new_changed_or_ungraded(checkout):
    assert "1 text-checked case" in embedeval(f"{RUN} --tier core")
    assert "Retesting 1 of 2" in embedeval(f"{RUN} --retest-only")
    assert "nothing to retest" in embedeval(f"{RUN} --retest-only")

    checkout.write({"up/cases/led-002/checks/static.py": "import embedeval.later"})
    for _ in range(2):
        printed = embedeval(f"{RUN} --retest-only -v")
        assert "Retesting 1 of 2" in printed
        assert "led-002, attempt 1: ungraded (text-checked)" in printed

    checkout.write({"up/src/embedeval/later.py": ""})
    assert "Retesting 2 of 2" in embedeval(f"{RUN} --retest-only")


def test_upstreams_tracker_is_continued_but_never_replaced_by_other_cases(checkout):
    checkout.write(case_files("up/cases/dma-001"))
    embedeval(RUN)
    file = checkout.root / "out/test_tracker.json"
    tracker = json.loads(file.read_text())
    for entry in tracker["results"]["mock"].values():
        del entry["all_attempts"], entry["helpers_hash"]
    file.write_text(json.dumps(tracker))
    assert "nothing to retest" in embedeval(f"{RUN} --retest-only")
    with pytest.raises(UserError, match="text-checked case dma-001"):
        embedeval("run -m mock -o out --case dma-001")
    assert json.loads(file.read_text()) == tracker


def test_each_run_id_is_a_sample_of_its_own(checkout):
    for name, stored in (("n1", 0), ("n2", 0), ("n1", 2)):
        assert f"{stored} already stored" in embedeval(f"{RUN} --run-id {name}")
    kept = sorted(file.parent.name[10:] for file in checkout.root.glob("out/runs/*/*.json"))
    assert kept == ["_mock_n1", "_mock_n2"]


def test_what_has_no_effect_is_said_before_any_call(checkout, monkeypatch):
    monkeypatch.setenv("EMBEDEVAL_ENABLE_BUILD", "docker")
    plan = embedeval(f"{RUN} --dry-run -f 1 --private-cases held-out")
    assert "ENABLE_BUILD has no effect" in plan and "cases get none" in plan
    assert "private are left out" in plan
    plan = embedeval("run -m mock --cases held-out --include-private --dry-run")
    assert "no upstream checkout was found for 1 case" in plan


@pytest.mark.parametrize("command", [f"{RUN} -s bugfix", "report --results out -v"])
def test_a_mode_that_we_lack_gets_a_plain_message(checkout, command):
    with pytest.raises(UserError, match=r"bugfix mode is not offered|this tool lacks"):
        embedeval(command)


def test_measure_and_the_reports_after_it(checkout):
    checkout.write({"CLAUDE.md": "Sleep between blinks."})
    assert "2 text-checked cases" in embedeval("measure -m mock --cases up/cases")
    assert "text-checked" in embedeval("history")
