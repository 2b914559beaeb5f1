import polars as pl
import pytest
from support.arms import arm

from embedeval_dagster.analysis.comparison import compare
from embedeval_dagster.analysis.harmful import inspect_harmful


def inspected(**arms):
    return inspect_harmful(compare(arms), arms)


@pytest.mark.parametrize(
    ("bare", "team", "classification"),
    [
        ("PPP", "FFF", "likely-real"),
        ("PPPPP", "FFFFP", "likely-real"),
        ("PPP", "FFP", "likely-noise"),
        ("PPF", "FFF", "likely-noise"),
        ("PPP", "FNN", "pack-name"),
        ("PPP", "PNN", "pack-name"),
        ("PPP", "TTF", "no-code"),
    ],
)
def test_causes_are_told_apart(bare, team, classification):
    (case,) = inspected(bare=arm({"a-1": bare}), team=arm({"a-1": team}, "t"))
    assert case.classification == classification


def test_one_attempt_shows_a_fault_but_does_not_confirm_it():
    (case,) = inspected(bare=arm({"a-1": "P"}), team=arm({"a-1": "F"}, "t"))
    assert (case.classification, case.confirmed) == ("likely-real", False)
    assert "cannot confirm" in case.reasoning


@pytest.mark.parametrize(
    ("layer", "classification"),
    [
        (0, "likely-brittleness"),
        (1, "likely-real"),
        (2, "likely-real"),
        (3, "uncertain"),
        (None, "uncertain"),
    ],
)
def test_text_checked_cases_go_by_layer(layer, classification):
    expert = arm({"a-1": "FFP"}, "e", text_checked=True, failed_at_layer=layer)
    (case,) = inspected(bare=arm({"a-1": "PPP"}), expert=expert)
    assert case.classification == classification


def test_both_packs_are_inspected_and_errors_harm_nothing():
    found = inspected(
        bare=arm({"a-1": "P", "a-2": "P", "a-3": "F"}),
        team=arm({"a-1": "E", "a-2": "F", "a-3": "F"}, "t"),
        expert=arm({"a-1": "F", "a-2": "F", "a-3": "P"}, "e"),
    )
    listed = [(case.case_id, case.arm) for case in found]
    assert listed == [("a-1", "expert"), ("a-2", "team"), ("a-2", "expert")]


def test_the_diff_starts_from_the_nearest_passing_answer():
    bare = arm({"a-1": "PP"}).with_columns(code=pl.Series(["other\nway", "lock\nn++\nreturn"]))
    (case,) = inspected(bare=bare, team=arm({"a-1": "FF"}, "t", code="n++\nreturn", detail="lost"))
    assert case.diff.split("\n")[3:] == ["-lock", " n++", " return"]
    assert (case.failed_checks, case.factor, case.detail) == (("counts",), "D2", "lost")
