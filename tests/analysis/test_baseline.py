import pytest
from support.arms import alike, arm

from embedeval_dagster.analysis.baseline import against_baseline
from embedeval_dagster.analysis.comparison import compare
from embedeval_dagster.errors import UserError


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "report.json"
    arms = {"bare": arm(alike(30, "PFF")), "team": arm(alike(30, "PPP"), "t")}
    path.write_text(compare(arms).model_dump_json(), encoding="utf-8")
    return path


def change(saved, bare, team, **fields):
    arms = {"bare": arm(bare, **fields), "team": arm(team, "u", **fields)}
    return against_baseline(compare(arms), saved).baseline


@pytest.mark.parametrize(
    ("bare", "team", "value", "verdict"),
    [
        ("PFF", "PPP", 0, "equivalent"),
        ("PFF", "PFF", -2 / 3, "worse"),
        ("PPP", "PPP", -2 / 3, "worse"),
        ("FFF", "PPF", 0, "inconclusive"),
        ("PFF", "FEE", -1, "worse"),
        ("PFF", "NNN", -1, "inconclusive"),
    ],
)
def test_it_is_lift_that_is_compared(saved, bare, team, value, verdict):
    found = change(saved, alike(30, bare), alike(30, team))
    assert (found.change, found.verdict) == (pytest.approx(value), verdict)
    assert found.lift - found.baseline_lift == pytest.approx(value)


def test_a_reused_bare_arm_adds_no_noise(saved):
    team = alike(30, "PPP") | alike(4, "FFF")
    assert change(saved, alike(30, "PFF"), team).verdict == "worse"
    asked_again = alike(30, "PFF") | {"dma-010": "PPF", "dma-011": "FFF"}
    assert change(saved, asked_again, team).verdict == "inconclusive"


def test_new_cases_are_no_drop(saved):
    more = alike(30, "FFF", "new")
    found = change(saved, alike(30, "PFF") | more, alike(30, "PPP") | more)
    assert (found.change, found.n) == (0, 30)


def test_a_check_that_cannot_be_made_does_not_pass(saved):
    with pytest.raises(UserError, match="no graded, unchanged case"):
        change(saved, alike(30, "P"), alike(30, "P"), case_hash="edited")
    saved.write_text('{"model": "m"}')
    with pytest.raises(UserError, match="not a comparison"):
        change(saved, alike(30, "P"), alike(30, "P"))
