"""The gate and --confirm, on a model whose every outcome is scripted."""

import polars as pl
import pytest
from support.decisions import BASE, EDIT, Model, run_gate, suite

from embedeval_dagster.analysis.comparison import compare
from embedeval_dagster.analysis.confirmation import confirm_harm
from embedeval_dagster.analysis.gate import Gate
from embedeval_dagster.analysis.retest import Arms
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.results import MEASURED


def edited(outcomes):
    """Everything passes, but for these cases under the edit."""
    return Model(lambda pack, case: outcomes.get(case, 1) if pack is EDIT else 1)


def test_a_harmless_edit_costs_one_call_a_case():
    report = run_gate(model := edited({}))
    assert report.outcome == "pass" and len(model.answers) == 360 + 120


def test_one_broken_case_is_named():
    report = run_gate(edited({7: 0}))
    assert report.outcome == "regression" and "dma-007" in report.summary
    [suspect] = report.suspects
    assert (suspect.standing, suspect.base, suspect.new) == ("confirmed", (6, 6), (0, 6))


@pytest.mark.parametrize(
    ("outcomes", "expected"),
    [
        ({3: "error"}, "incomplete"),
        (dict.fromkeys(range(120), "error"), "incomplete"),
        ({3: "ungraded"}, "inconclusive"),
        (dict.fromkeys(range(40), "ungraded"), "inconclusive"),
        ({3: "error", 4: 0}, "regression"),
        ({3: "ungraded", 4: 0}, "regression"),
    ],
)
def test_missing_answers_alone_neither_pass_nor_alarm(outcomes, expected):
    assert run_gate(edited(outcomes)).outcome == expected


@pytest.mark.parametrize(("lost", "expected"), [(5, "pass"), (70, "inconclusive")])
def test_cases_that_neither_arm_can_grade(lost, expected):
    report = run_gate(Model(lambda pack, case: "ungraded" if case < lost else 1))
    assert report.outcome == expected and report.overall.n == 120 - lost


def test_a_provider_that_is_down_gets_no_follow_ups():
    model = edited(dict.fromkeys(range(100), "error") | {110: 0})
    assert run_gate(model).outcome == "incomplete" and len(model.answers) == 480


def test_errors_in_the_retests_leave_the_gate_open():
    model = edited({7: 0})

    def capped(trials):
        results = model(trials)
        return results.with_columns(
            outcome=pl.when(pl.col("series") == MEASURED).then("outcome").otherwise(pl.lit("error"))
        )

    assert run_gate(capped).outcome == "incomplete"


def test_builds_that_fail_on_a_name_from_the_pack_raise_no_alarm():
    model = edited(dict.fromkeys(range(30), 0))
    report = run_gate(lambda trials: model(trials).with_columns(pack_names=pl.lit(["acme.h"])))
    assert report.outcome == "inconclusive" and "acme.h" in " ".join(report.notes)


def test_a_second_run_asks_nothing_new_and_agrees():
    model = Model(lambda pack, case: 0.6)
    first, paid = run_gate(model), len(model.answers)
    assert paid > 480 and run_gate(model) == first and len(model.answers) == paid


def test_only_whole_passes_are_measured_and_no_other_gate_reads_the_retests():
    model = Model(lambda pack, case: 0.6)
    run_gate(model)
    measured = [key for key in model.answers if key[2] == MEASURED]
    assert len(measured) == 120 * len({(pack, attempt) for pack, _, _, attempt in measured})
    retests, read = set(model.answers) - set(measured), set()

    def spy(trials):
        read.update(trial.series for trial in trials)
        return model(trials)

    Gate(Arms(EDIT, Pack(name="next", text="next")), suite(), (3, 1)).run(spy)
    assert retests and len(read) > 1 and not read & {series for _, _, series, _ in retests}


def test_the_plan_bounds_the_calls():
    gate = Gate(Arms(BASE, EDIT), suite(), (3, 1))
    gate.run(model := edited(dict.fromkeys(range(120), 0)))
    assert len(model.answers) <= len(gate.first_trials()) + len(gate.most_follow_ups())


def test_confirming_marks_the_real_fall_and_moves_no_rate():
    luck = Model(lambda pack, case: 0 if pack and case < 2 else 1)
    arms = {"bare": None, "team": EDIT}
    before = compare({a: luck(Arms(p, None).trials(suite(9), (3, 0))) for a, p in arms.items()})

    after = confirm_harm(before, {"team": EDIT}, suite(9), edited({0: 0}))
    assert [case.case_id for case in after.per_case if case.confirmed("team")] == ["dma-000"]
    assert "Confirmed: dma-000. Not confirmed: dma-001." in after.notes[-1]
    assert (after.overall, after.runs, after.complete) == (before.overall, before.runs, True)

    for missing in ("error", "ungraded"):
        after = confirm_harm(before, {"team": EDIT}, suite(9), edited({0: missing}))
        assert not any(case.confirmed("team") for case in after.per_case)
        assert after.complete == (missing == "ungraded")
