import os
from dataclasses import replace

import polars as pl
import pytest
from support.calls import RIGHT, SCENARIO, TEAM, UNBUILT, WRONG, fenced
from support.endpoint import Say

from embedeval_dagster.cases.discovery import load_case
from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.evaluate import evaluate
from embedeval_dagster.evaluation.keys import HARMLESS
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.results import RESULT_SCHEMA
from embedeval_dagster.settings import Settings


def rewrite_scenario(lab, text):
    (lab.cases[0].path / "scenario.py").write_text(text)
    lab.cases[0] = load_case(lab.cases[0].path)


def test_rows_follow_the_trials_and_carry_what_the_provider_reported(lab):
    def respond(call):
        code = RIGHT if "Team Context" in call.prompt else WRONG
        return Say(fenced(code), input_tokens=1000, cached_tokens=400, model="mini-2024")

    lab.model.respond = respond
    results = lab.evaluate()

    assert results.schema == RESULT_SCHEMA
    assert results.select("pack_hash", "case_id", "outcome", "factor").rows() == [
        (None, "tiny-001", "fail", "F8"),
        (None, "tiny-002", "fail", "F8"),
        (TEAM.hash, "tiny-001", "pass", None),
        (TEAM.hash, "tiny-002", "pass", None),
    ]
    row = results.row(3, named=True)
    assert (row["input_tokens"], row["cached_tokens"], row["output_tokens"]) == (1000, 400, 100)
    assert row["cost_usd"] == pytest.approx((600 * 0.15 + 400 * 0.075 + 100 * 0.6) / 1e6)
    assert (row["reported_model"], row["code"].strip()) == ("mini-2024", RIGHT.strip())


def test_an_answer_is_paid_for_once(lab):
    first = lab.evaluate(attempts=3)
    assert len(lab.model.calls) == 12

    assert lab.evaluate(attempts=3, concurrency=2, max_cost=0).equals(first)
    assert lab.model.calls == []

    lab.evaluate(attempts=5)
    assert len(lab.model.calls) == 8

    lab.evaluate([None, Pack(name="CLAUDE.md", text="Edited.")], attempts=5)
    assert ["Edited." in call.prompt for call in lab.model.calls] == [True] * 10


def test_temperature_endpoint_and_series_make_another_answer(lab, monkeypatch):
    lab.evaluate()
    assert lab.plan(temperature=0).calls == 4
    retest = replace(lab.trials()[0], series="retest")
    evaluate([retest, retest], lab.settings())
    assert len(lab.model.calls) == 5

    monkeypatch.setenv("ANTHROPIC_API_BASE", f"{lab.model.url}/unrelated")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-rotated-made-up")
    assert lab.plan().calls == 0
    monkeypatch.setenv("OPENAI_BASE_URL", f"{lab.model.url}/v2")
    assert lab.plan().calls == 4


def test_every_setting_was_judged_for_the_answer_key():
    assert Settings.model_fields.keys() - HARMLESS == {"model", "temperature", "run_id"}


def test_equal_code_is_graded_once_and_a_changed_scenario_regrades_without_calls(lab):
    tally = lab.folder / "tally"
    rewrite_scenario(lab, SCENARIO + f"    open({str(tally)!r}, 'a').write('x')\n")
    lab.evaluate(attempts=4)
    lab.evaluate(attempts=5)
    assert tally.read_text() == "x"

    rewrite_scenario(lab, SCENARIO.replace("42", "43"))
    assert lab.evaluate()["outcome"].to_list() == ["fail", "pass", "fail", "pass"]
    assert lab.model.calls == []


def test_arms_are_interleaved_and_take_turns_to_lead(lab):
    lab.evaluate(attempts=2, concurrency=1)
    assert [("Team" in call.prompt, "Task 2" in call.prompt) for call in lab.model.calls] == [
        (False, False),
        (True, False),
        (True, True),
        (False, True),
    ] * 2


def test_a_truncated_answer_fails_even_if_its_code_is_right(lab):
    lab.model.respond = lambda call: Say(fenced(RIGHT), truncated=True)
    columns = ("outcome", "failed_at_layer", "failed_checks", "factor", "truncated")
    assert lab.evaluate().select(columns).row(0) == ("fail", 0, ["truncated"], "F7", True)


def test_a_build_that_fails_on_a_name_from_the_pack_says_so(lab):
    lab.model.respond = lambda call: fenced(UNBUILT)
    lookalike = Pack(name="other.md", text="Use acme_double_fast().")
    results = lab.evaluate([None, TEAM, lookalike])
    assert results["failed_at_layer"].to_list() == [1] * 6
    assert results["pack_names"].to_list()[::2] == [[], ["acme_double"], []]


def test_feedback_carries_the_pack_and_the_errors_and_counts_every_token(lab):
    say = Say(fenced(UNBUILT), input_tokens=500)
    lab.model.respond = lambda call: (
        replace(say, text=fenced(RIGHT)) if "did not build" in call.prompt else say
    )
    results = lab.evaluate([TEAM], feedback_rounds=3)

    assert results.select("outcome", "input_tokens", "output_tokens").row(0) == ("pass", 1000, 200)
    assert len(lab.model.calls) == 4
    feedback = lab.model.calls[-1].prompt
    assert feedback.startswith(f"## Team Context\n\n{TEAM.text}")
    assert "acme_double" in feedback.partition("The errors:")[2]

    assert lab.evaluate([TEAM], feedback_rounds=3).equals(results)
    assert lab.evaluate([TEAM]).select("outcome", "input_tokens").row(0) == ("fail", 500)
    assert lab.model.calls == []


def test_every_feedback_round_is_a_new_call_even_if_the_model_repeats_itself(lab):
    lab.model.respond = lambda call: fenced(UNBUILT)
    results = lab.evaluate([None], feedback_rounds=2)
    assert results.select("outcome", "output_tokens").rows() == [("fail", 300)] * 2
    assert len(lab.model.calls) == 6


def test_wrong_behaviour_is_never_fed_back(lab):
    lab.model.respond = lambda call: fenced(WRONG)
    lab.evaluate(feedback_rounds=2)
    assert len(lab.model.calls) == 4


def test_a_grading_worker_that_dies_costs_one_verdict_at_most(lab):
    deadly = lab.folder / "deadly"
    deadly.touch()
    dying = f"    import os\n    if os.path.exists({str(deadly)!r}): os._exit(9)\n"
    rewrite_scenario(lab, SCENARIO + dying)

    results = lab.evaluate([None])
    assert results["outcome"].to_list() == ["ungraded", "pass"]
    assert "died" in results["detail"][0]

    deadly.unlink()
    assert lab.evaluate([None])["outcome"].to_list() == ["pass", "pass"]


def test_a_broken_scenario_stops_the_run_and_keeps_the_answers(lab):
    rewrite_scenario(lab, "def (")
    with pytest.raises(UserError, match=r"scenario\.py"):
        lab.evaluate()
    assert lab.plan().stored == len(lab.model.calls) == 4


def test_progress_runs_up_to_the_total(lab):
    seen = []
    evaluate(lab.trials(), lab.settings(), lambda done, total: seen.append((done, total)))
    assert seen == [(done, 4) for done in range(5)]


def test_no_trials_give_an_empty_table(lab):
    assert evaluate([], lab.settings()).equals(pl.DataFrame(schema=RESULT_SCHEMA))


def test_keys_stay_out_of_the_store(lab, caplog):
    key = os.environ["OPENAI_API_KEY"]
    lab.model.respond = lambda call: Say(f"{key} \x1b[2J", 400) if call.number else fenced(RIGHT)
    shown = "".join(lab.evaluate()["detail"]) + caplog.text
    assert "<OPENAI_API_KEY>" in shown
    assert key not in shown and "\x1b" not in shown
    assert not any(key.encode() in f.read_bytes() for f in lab.home.rglob("*") if f.is_file())
