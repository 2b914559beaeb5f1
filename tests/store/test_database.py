import subprocess
import sys
from contextlib import contextmanager

import pytest
from support.calls import RIGHT, fenced

from embedeval_dagster.errors import UserError
from embedeval_dagster.store import migrations
from embedeval_dagster.store.database import connect, database_path
from embedeval_dagster.store.records import Answer, StoredVerdict


@contextmanager
def held_open(home):
    """Another program, such as the DuckDB shell, has the file open."""
    program = "import duckdb, sys; db = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    command = [sys.executable, "-c", program, database_path(home)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        try:
            yield
        finally:
            process.kill()


def test_a_new_store_ignores_itself_and_its_tables_match_the_records(tmp_path):
    with connect(tmp_path / "new", read_only=True) as connection:
        for record in (Answer, StoredVerdict):
            assert set(connection.table(record.table).columns) == set(record.model_fields)
    assert (tmp_path / "new" / ".gitignore").read_text() == "*\n"


def test_an_older_store_is_migrated_and_a_newer_one_refused(lab, monkeypatch):
    lab.evaluate()
    with monkeypatch.context() as patch:
        step = "CREATE TABLE later AS SELECT count(*) FROM answers"
        patch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, step])
        with connect(lab.home, read_only=True) as connection:
            assert connection.table("later").fetchall() == [(4,)]
    with pytest.raises(UserError, match="Upgrade EmbedEval"):
        lab.plan()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database",
        lambda data: data[: len(data) // 2],
        lambda data: data[:12288] + bytes(byte ^ 1 for byte in data[12288:]),
    ],
    ids=["emptied", "replaced", "cut", "flipped"],
)
def test_a_damaged_file_is_reported_and_left_alone(lab, damage):
    lab.evaluate()
    path = database_path(lab.home)
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(UserError, match="is damaged"):
        lab.evaluate(attempts=2)
    assert path.read_bytes() == damaged and lab.model.calls == []


def test_a_file_held_open_gives_a_message_and_paid_answers_wait_in_the_journal(lab, caplog):
    lab.evaluate([None])
    holder = held_open(lab.home)

    def respond(call):
        if call.number == 0:
            holder.__enter__()
        return fenced(RIGHT)

    lab.model.respond = respond
    assert set(lab.evaluate()["outcome"]) == {"pass"}
    assert "open in another program" in caplog.text
    with pytest.raises(UserError, match="Close that program"):
        lab.evaluate(attempts=2)
    assert lab.model.calls == []

    holder.__exit__(None, None, None)
    assert lab.plan().stored == 4
    assert list((lab.home / "journal").iterdir()) == []


def test_a_home_that_cannot_be_made_is_named(lab):
    lab.home.write_text("a file")
    with pytest.raises(UserError, match="Cannot write to"):
        lab.evaluate()
    assert lab.model.calls == []
