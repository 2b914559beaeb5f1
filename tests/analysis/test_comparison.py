from datetime import timedelta

import polars as pl
import pytest
from support.arms import DAY, alike, arm

from embedeval_dagster.analysis.comparison import Comparison, compare, mark_confirmed


def compared(bare, team=None, expert=None, **options):
    cases = {"bare": bare, "team": team, "expert": expert}
    packs = {"bare": None, "team": "t", "expert": "e"}
    return compare({a: arm(c, packs[a]) for a, c in cases.items() if c is not None}, **options)


def noted(comparison, words):
    return any(words in note for note in comparison.notes)


def test_every_attempt_counts_and_a_majority_decides_the_effect():
    found = compared(
        {"a-1": "FFP", "a-2": "PPP", "b-1": "FFF", "b-2": "PPF"},
        {"a-1": "PPP", "a-2": "PPP", "b-1": "FFP", "b-2": "PFE"},
        {"a-1": "PPF", "a-2": "PFF", "b-1": "FFF", "b-2": "PPP"},
    )
    assert [run.pass_rate for run in found.runs] == pytest.approx([1 / 2, 17 / 24, 1 / 2])
    assert (found.overall.lift, found.overall.gap) == pytest.approx((5 / 24, -5 / 24))
    assert [row.lift for row in found.per_category] == pytest.approx([1 / 3, 1 / 12])
    assert [case.bare_to_expert_effect for case in found.per_case] == list(
        found.overall.effect_counts
    )
    assert set(found.overall.effect_counts.values()) == {1}
    tied = found.per_case[-1]
    assert (tied.team_passed, tied.team_passes, tied.team_graded) == (False, 1, 2)
    assert Comparison.model_validate_json(found.model_dump_json()) == found


def test_with_one_pack_gap_and_effects_run_from_bare():
    expert = compared({"a-1": "F"}, expert={"a-1": "P"}).overall
    assert (expert.gap, expert.lift, expert.lift_verdict) == (1, None, None)
    team = compared({"a-1": "F"}, {"a-1": "P"}, include_team_effect=False)
    assert team.overall.effect_counts["helpful"] == 1
    assert (team.overall.gap, team.per_case[0].bare_to_team_effect) == (None, None)


def test_only_cases_that_both_arms_graded_unchanged_are_paired():
    bare = arm({"a-1": "F", "a-2": "F", "a-3": "F", "a-4": "F"})
    team = pl.concat([arm({"a-1": "P", "a-2": "U", "a-5": "F"}), arm({"a-3": "F"}, case_hash="x")])
    found = compare({"bare": bare, "team": team, "expert": arm({"b-1": "P"})})
    assert (found.overall.lift, found.overall.lift_n) == (1, 1)
    assert [case.bare_to_team_effect for case in found.per_case] == ["helpful", *[None] * 5]
    assert (found.overall.gap, found.overall.gap_reason) == (None, "the two arms share no case")
    assert noted(found, "the case changed: a-3")


@pytest.mark.parametrize(
    ("cases", "bare", "team", "verdict"),
    [
        (3, "F", "P", "inconclusive"),
        (6, "F", "P", "better"),
        (6, "P", "F", "worse"),
        (1, "FFF", "PPP", "inconclusive"),
        (20, "PPP", "PPP", "inconclusive"),
        (30, "PPP", "PPP", "equivalent"),
        (30, "P", "P", "inconclusive"),
    ],
)
def test_too_few_cases_never_read_as_certainty(cases, bare, team, verdict):
    assert compared(alike(cases, bare), alike(cases, team)).overall.lift_verdict == verdict


def test_a_category_verdict_allows_for_the_other_categories():
    others = {f"other{number}-1": "P" for number in range(11)}
    assert compared(alike(6, "P"), alike(6, "F")).per_category[0].lift_verdict == "worse"
    among = compared(alike(6, "P") | others, alike(6, "F") | others).per_category[0]
    assert among.lift_ci[1] < 0
    assert among.lift_verdict == "inconclusive"


def test_an_outage_is_no_result():
    found = compared(alike(40, "PPF"), alike(40, "EEE"))
    assert (found.complete, found.overall.lift, found.runs[1].pass_rate) == (False, None, None)
    assert found.runs[1].errors == 120
    assert sum(found.overall.effect_counts.values()) == 0
    assert found.advice == ()


def test_an_arm_with_no_rows_is_incomplete():
    assert not compared(alike(2, "P"), {}).complete


@pytest.mark.parametrize(
    ("bare", "team", "reason"),
    [
        ("PPF", "PPE", '"better" does not hold when missing answers count as failures'),
        ("PFF", "FFU", '"worse" does not hold when missing answers count as passes'),
        ("PPP", "PPE", '"equivalent" does not hold when missing answers count as failures'),
        ("PPP", "PNN", "a name from the pack count as passes"),
    ],
)
def test_a_verdict_falls_when_doubtful_answers_could_undo_it(bare, team, reason):
    found = compared(alike(60, bare), alike(60, team))
    assert found.overall.lift_verdict == "inconclusive"
    assert reason in found.overall.lift_reason
    assert reason in found.summary
    assert found.advice == ()


def test_a_verdict_stands_when_they_could_not():
    found = compared(alike(30, "FFF"), alike(30, "PPP") | {"dma-000": "EUN", "dma-001": "PPT"})
    assert found.overall.lift_verdict == "better"
    run = found.runs[1]
    assert (run.errors, run.ungraded, run.truncated, run.pack_name_failures) == (1, 1, 1, 1)
    assert run.pass_rate == pytest.approx((28 + 2 / 3) / 30)


def test_a_case_is_confirmed_only_beyond_the_noise_of_all_cases():
    def confirmed(bare, team, others):
        rest = alike(others, "P")
        return compared(rest | {"a-1": bare}, rest | {"a-1": team}).per_case[0].confirmed("team")

    assert not confirmed("PPP", "FFF", 0)
    assert confirmed("P" * 5, "F" * 5, 0)
    assert not confirmed("P" * 5, "F" * 5, 50)
    assert confirmed("P" * 8, "F" * 8, 50)
    assert not confirmed("P" * 8, "N" * 8, 50)


def test_retests_confirm_but_enter_no_rate():
    bare, team = arm({"a-1": "PPP", "a-2": "P"}), arm({"a-1": "PFF", "a-2": "P"}, "t")
    plain = compare({"bare": bare, "team": team})
    retests = arm({"a-1": "FFFFF"}, "t", series="retest")
    assert compare({"bare": bare, "team": pl.concat([team, retests])}) == plain
    marked = mark_confirmed(plain, "team", {"a-1"})
    assert [case.bare_to_team_confirmed for case in marked.per_case] == [True, False]
    assert marked.overall == plain.overall


@pytest.mark.parametrize(
    ("cases", "arms", "expected"),
    [
        (60, ("FFF", "PFF", "PPP"), ["the pack works", "room to improve"]),
        (3, ("FFF", "PFF", "PPF"), []),
        (60, ("FFF", "FFF", "FFF"), ["a limit of the model"]),
        (60, ("PPP", "PPP", "PPP"), []),
        (60, ("PPP", "PPP", "FFF"), []),
    ],
)
def test_advice_needs_the_whole_interval(cases, arms, expected):
    advice = compared(*(alike(cases, letters) for letters in arms)).advice
    assert len(advice) == len(expected)
    assert all(words in line for words, line in zip(expected, advice, strict=True))


@pytest.mark.parametrize(
    ("expert", "words"),
    [
        ({"pack": "t"}, "team and expert arms both ran with the same pack"),
        ({"pack": None}, "bare and expert arms both ran with no pack"),
        ({"model": "other"}, "different models (bare: m, team: m, expert: other)"),
        ({"reported_model": "m-2"}, "m-1, m-2"),
        ({"answered_at": DAY + timedelta(days=45)}, "45 days apart"),
        ({"text_checked": True}, "1 text-checked case"),
    ],
)
def test_arms_that_are_not_alike_say_so(expert, words):
    arms = {"bare": arm({"a-1": "P"}, reported_model="m-1"), "team": arm({"a-1": "P"}, "t")}
    assert compare(arms).notes == ()
    assert noted(compare(arms | {"expert": arm({"a-1": "P"}, **{"pack": "e"} | expert)}), words)


def test_prompt_growth_is_per_attempt_and_a_partly_known_cost_is_unknown():
    team = [arm({"a-1": "PEP"}, input_tokens=150), arm({"a-2": "P"}, cost_usd=None)]
    bare, team = compare({"bare": arm({"a-1": "PE"}), "team": pl.concat(team)}).runs
    assert team.input_vs_bare == pytest.approx(0.5)
    assert (bare.cost_usd, team.cost_usd) == (0.01, None)


@pytest.mark.parametrize(("bare", "said"), [("PPP", True), ("PPF", False)])
def test_a_model_at_the_ceiling_is_pointed_out(bare, said):
    notes = compared(alike(30, bare), alike(30, "PPP")).notes
    assert any("little room" in note for note in notes) == said
