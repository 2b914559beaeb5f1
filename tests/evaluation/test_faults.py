import pytest
from support.calls import RIGHT, TEAM, fenced
from support.endpoint import Say

from embedeval_dagster.analysis.comparison import compare
from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.caller import TRIES
from embedeval_dagster.packs.model import Pack

MODELS = ["openai/gpt-4o-mini", "anthropic/claude-sonnet-4-5"]


@pytest.mark.parametrize("model", MODELS)
def test_passing_faults_are_retried(lab, model):
    faults = [Say(status=429), Say(status=500), Say(status=529), Say(drop=True), Say("")]
    lab.model.respond = lambda call: faults.pop() if faults else fenced(RIGHT)
    assert lab.evaluate([None], model=model)["outcome"].to_list() == ["pass"] * 2
    assert len(lab.model.calls) == 7


def test_an_answer_that_the_provider_broke_off_is_no_failure(lab):
    lab.model.respond = lambda call: Say("int twi", finish_reason="error")
    assert lab.evaluate([None])["outcome"].to_list() == ["error"] * 2


def test_a_timeout_is_retried(lab):
    lab.evaluate([TEAM])  # Loading litellm must not be what times out.
    lab.model.respond = lambda call: Say(fenced(RIGHT), delay=0 if call.number else 5)
    assert lab.evaluate([None], timeout=1)["outcome"].to_list() == ["pass"] * 2
    assert len(lab.model.calls) > 2


@pytest.mark.parametrize("model", MODELS)
def test_retry_after_is_honoured(lab, model):
    refusal = Say(status=429, headers={"Retry-After": "0.7"})
    lab.model.respond = lambda call: fenced(RIGHT) if call.number else refusal
    lab.evaluate([None], model=model, concurrency=1)
    assert lab.model.calls[1].at - lab.model.calls[0].at >= 0.7


def test_a_retry_after_of_hours_ends_the_call(lab):
    lab.model.respond = lambda call: Say(status=429, headers={"Retry-After": "7200"})
    assert lab.evaluate([None])["outcome"].to_list() == ["error"] * 2
    assert len(lab.model.calls) == 2


def test_errors_in_one_arm_make_no_lift_and_are_asked_again(lab, caplog):
    lab.model.respond = lambda call: fenced(RIGHT) if "Team" in call.prompt else Say("down", 503)
    results = lab.evaluate()
    assert results["outcome"].to_list() == ["error", "error", "pass", "pass"]
    assert len(lab.model.calls) == 2 * TRIES + 2
    assert "2 of 4 trials got no answer" in caplog.text
    assert compare({"bare": results[:2], "team": results[2:]}).overall.lift is None

    lab.model.respond = lambda call: fenced(RIGHT)
    assert lab.evaluate()["outcome"].to_list() == ["pass"] * 4
    assert len(lab.model.calls) == 2


def test_an_outage_does_not_try_the_whole_queue(lab):
    lab.model.respond = lambda call: Say("down", 503)
    results = lab.evaluate(attempts=100, concurrency=4)
    assert set(results["outcome"]) == {"error"}
    assert len(lab.model.calls) <= 9 * TRIES


@pytest.mark.parametrize(
    ("refusal", "fix"),
    [
        (Say("Incorrect API key", 401), "Set OPENAI_API_KEY"),
        (Say("The model `x` does not exist", 404), "Check --model"),
        (Say("insufficient_quota", 429), "no credit"),
        (Say("temperature is not supported", 400), "Leave it out"),
    ],
)
def test_a_fault_of_set_up_stops_the_run_at_once(lab, refusal, fix):
    lab.model.respond = lambda call: refusal
    with pytest.raises(UserError, match=fix):
        lab.evaluate(attempts=50, concurrency=3, temperature=1)
    assert len(lab.model.calls) <= 3


def test_answers_in_flight_are_kept_when_the_run_stops(lab):
    lab.model.respond = lambda call: (
        Say("revoked", 401) if call.number == 3 else Say(fenced(RIGHT), delay=0.3)
    )
    with pytest.raises(UserError):
        lab.evaluate()
    assert lab.plan().stored == 3


def test_a_prompt_over_the_window_is_an_error_that_names_the_pack(lab):
    huge = Pack(name="CLAUDE.md", text="word " * 120_000)
    notes = "\n".join(lab.plan([None, huge]).notes)
    assert "With CLAUDE.md" in notes and "window of 128,000" in notes

    lab.model.respond = lambda call: Say("This model's maximum context length is 9 tokens", 400)
    results = lab.evaluate([TEAM])
    assert set(results["outcome"]) == {"error"} and "shorten the pack" in results["detail"][0]
    assert len(lab.model.calls) == 2


@pytest.mark.parametrize(("window", "warned"), [(512, True), (2048, True), (100_000, False)])
def test_a_prompt_that_the_server_cut_is_reported(lab, caplog, window, warned):
    packs = [Pack(name="CLAUDE.md", text="Check every call. " * n) for n in (500, 600)]
    lab.model.respond = lambda call: Say(
        fenced(RIGHT), input_tokens=min(window, len(call.prompt) // 4)
    )
    lab.evaluate([None, *packs])
    assert ("cut 4 prompts that carry CLAUDE.md" in caplog.text) == warned


def test_concurrency_rises_to_64_and_beyond(lab):
    def respond(call):
        lab.model.wait_for_peak(65 if call.number >= 70 else 0)
        return fenced(RIGHT)

    lab.model.respond = respond
    lab.evaluate(attempts=40)
    assert lab.model.peak > 64


def test_concurrency_backs_off_to_what_the_provider_takes(lab):
    lab.model.respond = lambda call: (
        Say(status=429) if lab.model.in_flight > 4 else Say(fenced(RIGHT), delay=0.05)
    )
    assert set(lab.evaluate(attempts=25)["outcome"]) == {"pass"}
    assert len(lab.model.calls) < 160


def test_a_fixed_concurrency_is_kept(lab):
    def respond(call):
        lab.model.wait_for_peak(5)
        return fenced(RIGHT)

    lab.model.respond = respond
    lab.evaluate(attempts=10, concurrency=5)
    assert lab.model.peak == 5
