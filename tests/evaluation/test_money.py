import random

import pytest
from support.calls import RIGHT, TEAM, fenced, write_case
from support.endpoint import Say

from embedeval_dagster.analysis.intervals import Contrast, Tally
from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.evaluate import sampler
from embedeval_dagster.packs.model import Pack


def test_the_plan_counts_calls_and_learns_the_length_of_answers(lab):
    plan = lab.plan(attempts=3)
    assert (plan.calls, plan.stored, plan.cases, plan.trials) == (12, 0, 2, 12)
    assert not lab.home.exists()

    paid = lab.evaluate()["cost_usd"].sum()
    plan = lab.plan(attempts=3)
    assert (plan.calls, plan.stored) == (8, 4)
    assert plan.cost_usd == pytest.approx(2 * paid, rel=0.15)


def test_a_large_pack_gets_a_warning_with_its_cost(lab):
    [note] = lab.plan([None, Pack(name="big.md", text="word " * 10_000)], attempts=50).notes
    assert "big.md" in note and "100 calls: about $0.15" in note


@pytest.mark.parametrize(("cases", "attempts"), [(30, 3), (60, 1)])
def test_the_detectable_lift_is_detected_about_four_times_in_five(lab, cases, attempts):
    lab.cases = [write_case(lab.folder / "many", number) for number in range(cases)]
    lift = lab.plan(attempts=attempts).detectable_lift
    dice = random.Random(1)

    def tally(chance):
        return Tally(sum(dice.random() < chance for _ in range(attempts)), attempts)

    def detected():
        chances = [dice.betavariate(0.33, 0.25) for _ in range(cases)]
        mended = lift * cases / sum(1 - chance for chance in chances)
        pairs = [(tally(p), tally(p + mended * (1 - p))) for p in chances]
        return Contrast(pairs).estimate().verdict == "better"

    assert 0.68 < sum(detected() for _ in range(400)) / 400 < 0.92


@pytest.mark.parametrize("cap", [{"max_cost": 0.001}, {"max_calls": 3}])
def test_a_plan_above_a_cap_is_refused_before_any_call(lab, cap):
    with pytest.raises(UserError, match="Raise --" + next(iter(cap)).replace("_", "-")):
        lab.evaluate(**cap)
    assert lab.model.calls == []


def test_a_run_stops_at_the_cost_cap_with_calls_in_flight_counted(lab):
    # Twelve times as long as the estimate: $0.009 a call.
    lab.model.respond = lambda call: Say(fenced(RIGHT), output_tokens=15_000, delay=0.05)
    results = lab.evaluate(attempts=25, max_cost=0.2, concurrency=64)

    assert 0.18 < results["cost_usd"].sum() <= 0.2
    assert len(lab.model.calls) == results["cost_usd"].count()
    assert "--max-cost" in results.filter(outcome="error")["detail"][0]
    assert lab.plan(attempts=25).stored == len(lab.model.calls)


def test_caps_hold_over_all_the_evaluations_of_one_command(lab):
    sample = sampler(lab.settings(max_calls=3))
    assert sample(lab.trials([None]))["outcome"].to_list() == ["pass", "pass"]
    assert sample(lab.trials([TEAM]))["outcome"].to_list() == ["pass", "error"]
    assert len(lab.model.calls) == 3


def test_a_model_with_no_price_keeps_its_answers_and_has_no_cost(lab):
    assert lab.plan(model="openai/home-made").cost_usd is None
    results = lab.evaluate(model="openai/home-made", max_cost=0)
    assert results.select("outcome", "cost_usd").rows() == [("pass", None)] * 4
    assert lab.plan(model="openai/home-made").calls == 0


@pytest.mark.parametrize("count", [0, -1])
def test_tokens_that_were_not_reported_are_not_made_up(lab, count):
    lab.model.respond = lambda call: Say(fenced(RIGHT), input_tokens=count, output_tokens=count)
    assert lab.evaluate().select("input_tokens", "cost_usd").row(0) == (0, None)
