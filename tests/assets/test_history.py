import json

import pytest
from support.calls import RIGHT, WRONG, fenced
from support.graph import BAD, GOOD, OTHER, embedeval

from embedeval_dagster.analysis.differences import CaseCounts
from embedeval_dagster.analysis.lift_change import LiftCounts, lift_change
from embedeval_dagster.errors import UserError
from embedeval_dagster.text import content_hash


def history(*arguments):
    [found] = json.loads(embedeval("history", "--json", *arguments).stdout)
    return found


def lift_check(team):
    check = team.check("comparison_report", "lift_not_worse")
    return check.passed, {name: item.value for name, item in check.metadata.items()}


def test_a_harmful_commit_shows_in_history_and_fails_the_check(team):
    team.add_cases(8)
    good = team.commit()
    team.measure()
    # A draft in between is not "the previous commit".
    team.write({"CLAUDE.md": "Team rule: be brief.\n"}).measure()
    bad = team.commit_pack(BAD)
    team.measure("--output", "report.html")
    assert good[:8] in (team.root / "report.html").read_text(encoding="utf-8")

    passed, facts = lift_check(team)
    assert not passed and (facts["previous"], facts["cases"]) == (good[:8], 8)
    entries = history()["entries"]
    assert [(e["commit"], e["lift"]["value"]) for e in entries] == [(good, 1), (None, 0), (bad, 0)]
    shown = embedeval("history", "CLAUDE.md").stdout
    assert good[:8] in shown and "+100pp" in shown and "worse" in shown


def test_a_measure_on_a_few_cases_is_kept_apart(team):
    team.add_cases(8)
    first = team.commit()
    team.measure()
    team.measure("--case", "tiny-001")
    assert [(e["commit"], e["cases"]) for e in history()["entries"]] == [(first, 8)]

    team.commit_pack(OTHER)
    team.measure("--case", "tiny-002")
    assert lift_check(team) == (True, {})

    last = team.commit_pack(BAD)
    team.measure()
    passed, facts = lift_check(team)
    assert not passed and (facts["previous"], facts["cases"]) == (first[:8], 8)
    whole = history()
    assert [e["commit"] for e in whole["entries"]] == [first, last] and whole["left_out"] == 2
    assert {change["now"] for change in whole["changed_cases"]} == {"no-effect-fail"}
    assert [e["pack_hash"] for e in history("--case", "tiny-002")["entries"]] == [
        content_hash(OTHER)
    ]


def test_another_temperature_or_an_old_partition_does_not_rewrite_history(team):
    team.configure(attempts=1)
    team.measure()
    team.write({"CLAUDE.md": BAD}).measure("--temperature", "1")
    assert lift_check(team) == (True, {})
    team.measure()
    team.materialize("case_effects", "comparison_report", pack=GOOD)
    assert [e["pack_hash"] for e in history()["entries"]] == [content_hash(GOOD), content_hash(BAD)]


def test_a_case_that_was_helpful_and_is_now_harmful(team):
    team.measure("--attempts", "1")
    # More attempts show that the model mostly gets the first case right unaided.
    team.model.respond = lambda call: fenced(RIGHT if call.prompt.startswith("Task 1") else WRONG)
    team.write({"CLAUDE.md": BAD}).measure()
    [turned] = history()["helpful_now_harmful"]
    assert (turned["case_id"], turned["passes_now"], turned["confirmed"]) == (
        "tiny-001",
        [0, 3],
        False,
    )
    assert "were helpful and are now harmful" in embedeval("history").stdout


def test_history_with_nothing_measured_says_what_to_do(team):
    with pytest.raises(UserError, match="Run `embedeval measure` first"):
        embedeval("history")
    assert not team.home.exists()


def arm(passes, content="same"):
    return {f"case-{n}": CaseCounts("tiny", content, passes, 4) for n in range(30)}


def test_the_change_is_in_the_lift_not_in_the_teams_rate():
    before = LiftCounts(arm(2), arm(4))
    assert lift_change(before, LiftCounts(arm(2), arm(3))).value == -0.25
    # The model itself got worse, with and without the pack.
    assert lift_change(before, LiftCounts(arm(0), arm(2))).value == 0
    assert lift_change(before, LiftCounts(arm(4), arm(4))).verdict == "worse"


def test_edited_cases_are_not_compared():
    change = lift_change(LiftCounts(arm(0), arm(4)), LiftCounts(arm(0, "new"), arm(0, "new")))
    assert (change.value, change.verdict) == (None, "inconclusive")
