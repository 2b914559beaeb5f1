import polars as pl
import pytest
from support.arms import alike, arm

from embedeval_dagster.analysis.diagnosis import diagnose
from embedeval_dagster.errors import UserError
from embedeval_dagster.packs.factors import load_factors

FACTORS = load_factors()


def diagnosed(team, expert, **options):
    return diagnose({"team": team, "expert": expert}, FACTORS, **options)


def test_factors_are_ranked_with_their_principle_and_add_up_to_gap():
    team = pl.concat(
        [arm(alike(4, "FFF"), factor="A3"), arm({"isr-1": "PFF", "isr-2": "PPP", "isr-3": "FFF"})]
    )
    found = diagnosed(team, arm(alike(4, "PPP") | {"isr-1": "PPP", "isr-2": "PPP", "isr-3": "FFF"}))
    first, second = found.factors
    assert (first.factor, first.confirmed, first.cases) == ("A3", True, tuple(alike(4, "")))
    assert first.principle == next(f.principle for f in FACTORS if f.id == "A3")
    assert (second.factor, second.confirmed, second.cases) == ("D2", False, ("isr-1",))
    assert first.gap + second.gap == pytest.approx(found.gap.value)
    assert [group.category for group in found.per_category if group.needs_coverage] == ["A"]


def test_a_group_needs_coverage_only_above_the_threshold():
    arms = arm(alike(10, "F") | alike(10, "P", "b")), arm(alike(10, "P") | alike(10, "P", "b"))
    group = diagnosed(*arms).per_category[0]
    assert (group.team_failure_rate, group.expert_failure_rate, group.gap) == (0.5, 0, 0.5)
    assert group.needs_coverage
    assert not diagnosed(*arms, threshold=0.5).per_category[0].needs_coverage


@pytest.mark.parametrize(
    ("team", "expert"),
    [("FFF", "TTT"), ("NNN", "PPP"), ("EEP", "PPP"), ("PPP", "FFF")],
    ids=["hidden by an earlier fault", "name from the pack", "errors", "expert is worse"],
)
def test_no_principle_is_suggested_where_it_would_not_help(team, expert):
    found = diagnosed(arm(alike(8, team)), arm(alike(8, expert)))
    assert found.factors == ()
    assert not any(group.needs_coverage for group in found.per_category)


def test_text_checks_are_ranked_by_category():
    team = arm(alike(8, "F"), factor=None, text_checked=True)
    found = diagnosed(team, arm(alike(8, "P"), text_checked=True))
    assert (found.factors, found.per_category, found.unmapped_checks) == ((), (), ("counts",))
    assert [(k.category, k.confirmed) for k in found.unmapped_by_category] == [("dma", True)]


def test_arms_with_no_shared_case_are_refused():
    with pytest.raises(UserError, match="share no case"):
        diagnosed(arm({"a-1": "F"}), arm({"a-2": "P"}))
