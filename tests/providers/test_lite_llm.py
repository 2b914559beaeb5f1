import time
from email.utils import formatdate

import pytest
from support.calls import TEAM

from embedeval_dagster.cases.prompt import build_prompt
from embedeval_dagster.errors import UserError
from embedeval_dagster.providers.faults import retry_after
from embedeval_dagster.providers.prices import find_listing, price_table


def test_the_request_is_one_user_message_and_temperature_is_sent_only_when_given(lab):
    del lab.cases[1]
    lab.evaluate([TEAM])
    message = {"role": "user", "content": build_prompt(lab.cases[0], TEAM).text}
    assert lab.model.calls[0].body == {"model": "gpt-4o-mini", "messages": [message]}
    lab.evaluate([TEAM], temperature=0)
    assert lab.model.calls[0].body["temperature"] == 0


def test_the_pack_is_marked_as_a_cacheable_prefix_for_claude(lab):
    del lab.cases[1]
    lab.evaluate([TEAM], model="anthropic/claude-sonnet-4-5")
    [call] = lab.model.calls
    prefix, task = call.body["messages"][0]["content"]
    assert prefix["cache_control"] == {"type": "ephemeral"} and "cache_control" not in task
    assert TEAM.text in prefix["text"] and "system" not in call.body
    assert call.prompt == build_prompt(lab.cases[0], TEAM).text


@pytest.mark.parametrize(
    ("model", "key"),
    [("openai/gpt-4o-mini", "OPENAI_API_KEY"), ("claude-sonnet-4-5", "ANTHROPIC_API_KEY")],
)
def test_a_missing_key_is_named(lab, monkeypatch, model, key):
    monkeypatch.delenv(key)
    with pytest.raises(UserError, match=rf"\(.{{1,60}}\)\. Set {key}"):
        lab.evaluate(model=model)
    assert lab.model.calls == []


@pytest.mark.parametrize("model", ["nonsense", "replay://", "claude-code://a&b", "olama://x"])
def test_a_name_that_is_no_model_is_refused(lab, model):
    with pytest.raises(UserError, match=r"Check the name|Give --model"):
        lab.evaluate(model=model)


def test_a_price_is_found_with_or_without_the_prefix_but_not_across_providers():
    assert find_listing("openai/gpt-4o") == find_listing("gpt-4o") is not None
    assert find_listing("hosted_vllm/gpt-4o") is None
    assert all(find_listing(name) for name in price_table())


def test_retry_after_is_a_number_or_a_date():
    assert retry_after({"Retry-After": "3"}) == 3
    in_an_hour = formatdate(time.time() + 3600, usegmt=True)
    assert retry_after({"retry-after": in_an_hour}) == pytest.approx(3600, abs=60)
    assert retry_after({"retry-after": "soon"}) is retry_after({}) is None


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("anthropic/claude-sonet-4-5", "anthropic/claude-sonnet-4-5"), ("gpt4o-mini", "gpt-4o-mini")],
)
def test_the_plan_suggests_the_listed_name_for_a_typo(lab, typed, meant):
    assert f"The nearest listed name is {meant}." in lab.plan(model=typed).notes
    assert lab.plan(model=meant).notes == lab.plan(model="hosted_vllm/gpt-4o").notes == ()
