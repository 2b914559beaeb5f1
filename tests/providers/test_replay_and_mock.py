import json
from dataclasses import replace

import pytest
from support.calls import RIGHT, TEAM, WRONG, fenced, write_case

from embedeval_dagster.cases.prompt import build_prompt
from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.evaluate import evaluate
from embedeval_dagster.packs.expert import expert_pack

REPLAY = "replay://answers.jsonl"


def recording(case, code, attempt=1):
    row = {"prompt_hash": build_prompt(case, None).hash, "attempt": attempt, "reply": fenced(code)}
    return json.dumps(row) + "\n"


def outcomes(lab, packs=(None,), **chosen):
    return lab.evaluate(packs, model=REPLAY, **chosen)["outcome"].to_list()


def test_a_replay_has_as_many_attempts_as_were_recorded_and_a_miss_is_an_error(lab):
    first, second = lab.cases
    rows = [recording(first, RIGHT), recording(first, WRONG, 2), recording(second, RIGHT)]
    (lab.folder / "answers.jsonl").write_text("".join(rows))
    assert outcomes(lab) == ["pass", "fail", "pass", "error"]
    assert outcomes(lab, attempts=1) == ["pass", "pass"]
    assert outcomes(lab, [TEAM], attempts=1) == ["error", "error"]

    retest = replace(lab.trials([None])[0], series="retest")
    assert evaluate([retest], lab.settings(model=REPLAY))["outcome"].to_list() == ["error"]


def test_a_changed_file_is_never_served_stale(lab):
    first, second = lab.cases
    file = lab.folder / "answers.jsonl"
    file.write_text(recording(first, RIGHT) + recording(second, RIGHT))
    assert outcomes(lab) == ["pass", "pass"]
    file.write_text(recording(first, WRONG))
    assert outcomes(lab) == ["fail", "error"]


def test_a_recording_without_a_date_tokens_or_cost_gets_none(lab):
    (lab.folder / "answers.jsonl").write_text(recording(lab.cases[0], RIGHT))
    row = lab.evaluate([None], model=REPLAY).select("answered_at", "input_tokens", "cost_usd")
    assert row.row(0) == (None, 0, None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(lab, encoding):
    text = "\n".join(recording(case, RIGHT) for case in lab.cases).replace("\n", " \r\n")
    (lab.folder / "answers.jsonl").write_bytes(text.encode(encoding))
    assert outcomes(lab) == ["pass", "pass"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "holds no answers"),
        ('{"prompt_hash": "a", "reply": "", "attempt": 1001}', "line 1: attempt 1001 is over"),
        ('{"prompt_hash": "a", "reply": "", "cost_usd": Infinity}', "line 1: cost_usd"),
        ('\n{"prompt_hash": "a"}', "line 2: reply Field required"),
        ('{"prompt_hash": "a", "re', "line 1: Invalid JSON"),
        ('{"prompt_hash": "a", "reply": "x"}\n{"prompt_hash": "a", "reply": "y"}', "second answer"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(lab, text, cause):
    (lab.folder / "answers.jsonl").write_text(text)
    with pytest.raises(UserError, match=cause):
        outcomes(lab)


def test_mock_is_seeded_and_does_better_when_the_pack_covers_the_factor(lab):
    lab.cases = [write_case(lab.folder / "suite", 3, factors="B1")]
    packs = [None, TEAM, expert_pack(lab.settings())]
    results = lab.evaluate(packs, model="mock", attempts=100)
    bare, team, expert = (len(arm.filter(outcome="pass")) for arm in results.iter_slices(100))
    assert 20 < bare < 50 and 20 < team < 50 and expert > 80

    again = lab.evaluate(packs, model="mock", attempts=100, home=lab.folder / "other")
    assert again["code"].equals(results["code"])


def test_mock_follows_an_edit_to_the_cases_own_answers(lab):
    assert "fail" in lab.evaluate(model="mock", attempts=5)["outcome"]
    for case in lab.cases:
        (case.path / "faulty" / "same.c").write_text(RIGHT)
    assert "fail" not in lab.evaluate(model="mock", attempts=5)["outcome"]
