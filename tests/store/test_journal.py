import tempfile
from datetime import UTC, datetime
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from embedeval_dagster.store.answers import answers_to
from embedeval_dagster.store.journal import Journal
from embedeval_dagster.store.records import Answer


def answer(key, reply="text"):
    names = ("batch", "setup", "model", "case_id", "arm", "pack_hash", "prompt_hash", "series")
    return Answer(
        **dict.fromkeys(names, "x"),
        key=key,
        trial_key=key,
        attempt=1,
        reply=reply,
        cost_usd=0.1 + 0.2,
        stored_at=datetime.now(UTC),
    )


def written(home, *answers):
    with Journal(home) as journal:
        for one in answers:
            journal.append(one)
    return journal.path


@settings(max_examples=5, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text(), max_size=50))
@example(["'); DROP TABLE answers; --", "\0\r\n\u2028", "\ud800", "null", '{"a": 1}'])
def test_any_text_comes_back_as_it_went_in(replies):
    answers = {str(number): answer(str(number), reply) for number, reply in enumerate(replies)}
    with tempfile.TemporaryDirectory() as home:
        written(Path(home), *answers.values())
        assert answers_to(Path(home), answers) == answers


def test_a_live_journal_is_read_but_kept(tmp_path):
    with Journal(tmp_path) as journal:
        journal.append(answer("a"))
        assert list(answers_to(tmp_path, "ab")) == ["a"]
        journal.append(answer("b"))
    assert list(answers_to(tmp_path, "ab")) == ["a", "b"]
    assert not journal.path.exists()


def test_a_write_that_was_cut_short_loses_only_itself(tmp_path, caplog):
    path = written(tmp_path, answer("a"), answer("b"))
    path.write_bytes(path.read_bytes()[:-20])
    assert list(answers_to(tmp_path, "ab")) == ["a"]
    assert caplog.text == ""


def test_a_damaged_journal_is_reported_and_kept(tmp_path, caplog):
    path = written(tmp_path, answer("a"), answer("b"))
    path.write_bytes(damaged := b"\xff" + path.read_bytes())
    assert list(answers_to(tmp_path, "ab")) == ["b"]
    assert "Line 1 of the journal" in caplog.text
    assert path.with_suffix(".damaged").read_bytes() == damaged
