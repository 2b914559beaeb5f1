"""Read stored answers and verdicts, journalled ones included."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from embedeval_dagster.store.database import connect, database_path
from embedeval_dagster.store.journal import fold_journals
from embedeval_dagster.store.records import Answer

AMONG = "IN (SELECT unnest(from_json(?, '[\"VARCHAR\"]')))"


def answers_to(home: Path, trial_keys: Iterable[str]) -> dict[str, Answer]:
    """The newest answer under each key, for these trials and their feedback rounds."""
    found = _answers(home, f"trial_key {AMONG} ORDER BY stored_at", json.dumps(list(trial_keys)))
    return {answer.key: answer for answer in found}


def newest_batch(home: Path, setup: str) -> list[Answer]:
    """For each model id that the latest evaluation under this setup met, its last answer."""
    return _answers(
        home,
        "batch = (SELECT arg_max(batch, stored_at) FROM answers WHERE setup = ?) "
        "QUALIFY row_number() OVER (PARTITION BY reported_model ORDER BY stored_at DESC) = 1",
        setup,
    )


def answers_of(home: Path, model: str) -> list[Answer]:
    """One model's newest answer to each prompt and attempt."""
    return _answers(
        home,
        "model = ? QUALIFY row_number() OVER "
        "(PARTITION BY case_id, prompt_hash, series, attempt ORDER BY stored_at DESC) = 1 "
        "ORDER BY case_id, arm, pack_hash, series, attempt, stored_at",
        model,
    )


def stored_models(home: Path) -> list[str]:
    return [model for (model,) in _rows(home, "SELECT DISTINCT model FROM answers ORDER BY 1")]


def verdicts_on(home: Path, case_hashes: Iterable[str]) -> dict[str, str]:
    """Grade key -> verdict as JSON, for every answer ever graded on these cases."""
    query = f"SELECT grade_key, verdict FROM verdicts WHERE case_hash {AMONG}"
    return dict(_rows(home, query, json.dumps(list(case_hashes))))


def _answers(home: Path, condition: str, value: str) -> list[Answer]:
    rows = _rows(home, f"SELECT to_json(answers) FROM answers WHERE {condition}", value)
    return [Answer.model_validate_json(row) for (row,) in rows]


def _rows(home: Path, query: str, *values: str) -> list[Any]:
    if (home / "journal").exists():
        fold_journals(home)
    if not database_path(home).exists():
        return []
    with connect(home, read_only=True) as connection:
        return connection.execute(query, values).fetchall()
