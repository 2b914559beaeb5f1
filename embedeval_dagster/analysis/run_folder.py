"""Run folders: one arm's results in a test_tracker.json that upstream reads and writes too."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import Literal

import polars as pl
from pydantic import BaseModel, NonNegativeInt, PositiveInt, ValidationError

from embedeval_dagster.analysis.differences import measured
from embedeval_dagster.cases.model import Case
from embedeval_dagster.errors import UserError
from embedeval_dagster.results import Arm, Outcome, Result, results_frame
from embedeval_dagster.settings import MOCK
from embedeval_dagster.text import MEGABYTE, read_text

TRACKER = "test_tracker.json"
TRACKER_LIMIT = 200 * MEGABYTE

# Upstream has only `passed`, so the other two outcomes go by the name of a failed check.
_CHECK_FOR: dict[Outcome, str] = {"error": "llm_call", "ungraded": "ungraded"}


class Entry(BaseModel, extra="allow"):
    """One case. Upstream's fields describe the last attempt, and sum tokens and cost over all."""

    case_id: str
    model: str
    passed: bool
    failed_at_layer: int | None = None
    failed_checks: tuple[str, ...] = ()
    case_git_hash: str
    tested_at: datetime
    pass_at_1: float = 0.0
    attempts: PositiveInt = 1
    input_tokens: NonNegativeInt = 0
    output_tokens: NonNegativeInt = 0
    cost_usd: float = 0.0
    # Ours. Upstream ignores them when reading, and drops them when it writes the file again.
    all_attempts: tuple[Result, ...] = ()
    helpers_hash: str | None = None

    def results(self, pack_hash: str | None) -> tuple[Result, ...]:
        return self.all_attempts or (_last_attempt(self, pack_hash),)


class Tracker(BaseModel, extra="allow"):
    version: Literal[1] = 1
    results: dict[str, dict[str, Entry]]
    context_pack_hash: str | None = None


def check_run_folder(folder: Path, pack_hash: str | None) -> None:
    """Refuse, before any call, a folder that holds another pack's results or takes no file."""
    _tracker_for(folder, pack_hash)
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    try:
        TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise _unwritable(folder, error) from error


def write_run_folder(
    folder: Path,
    results: pl.DataFrame,
    pack_hash: str | None,
    model: str,
    cases: Sequence[Case] = (),
) -> Path:
    """Add results to the folder's tracker. Its other cases and models stay as they are."""
    from filelock import FileLock

    attempts = defaultdict(list)
    for row in measured(results).sort("case_id", "attempt").iter_rows(named=True):
        attempts[row["case_id"]].append(Result.model_validate(row))
    helpers = {case.id: case.helpers_hash for case in cases}
    path, draft = folder / TRACKER, folder / f".{TRACKER}.new"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / f".{TRACKER}.lock"):
            tracker = _tracker_for(folder, pack_hash)
            entries = tracker.results.setdefault(model, {})
            for case_id, found in attempts.items():
                entries[case_id] = _entry(model, found, helpers.get(case_id))
            draft.write_bytes(tracker.model_dump_json(indent=2).encode() + b"\n")
            draft.replace(path)
    except OSError as error:
        raise _unwritable(folder, error) from error
    return path


def read_tracker(folder: Path) -> Tracker:
    """`folder` may also be the tracker itself."""
    path = folder if folder.is_file() else folder / TRACKER
    if not path.exists():
        raise UserError(f"{folder} holds no {TRACKER}. Give the --output-dir of `embedeval run`.")
    try:
        return Tracker.model_validate_json(read_text(path, TRACKER_LIMIT))
    except ValidationError as error:
        raise UserError(
            f"{path} is damaged or is no tracker ({first_problem(error)}). "
            "Restore it, or run that arm again into a new folder."
        ) from error


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"]]))


def tracker_results(tracker: Tracker, model: str) -> pl.DataFrame:
    """One model's rows, as a RESULT_SCHEMA frame; empty if the tracker lacks the model."""
    return results_frame(
        result
        for entry in tracker.results.get(model, {}).values()
        for result in entry.results(tracker.context_pack_hash)
    )


def read_run_folders(
    folders: Mapping[Arm, Path | None], model: str | None = None
) -> dict[Arm, pl.DataFrame]:
    """The arms whose folder is given. With no `model`, the one that they share."""
    trackers = {arm: read_tracker(folder) for arm, folder in folders.items() if folder}
    held = {arm: {m for m, cases in t.results.items() if cases} for arm, t in trackers.items()}
    shared = set.intersection(*held.values())
    candidates = {model} & shared if model else (shared - {MOCK} or shared)
    if len(candidates) == 1:
        held = dict.fromkeys(held, candidates)
    elif model or any(len(models) != 1 for models in held.values()):
        listing = "; ".join(
            f"{folders[arm]}: {', '.join(sorted(models)) or 'nothing'}"
            for arm, models in held.items()
        )
        cause = f"Not every folder holds {model}" if model else "The model to compare is unclear"
        raise UserError(f"{cause} ({listing}). Give --model with one that every folder holds.")
    # Folders of one model each, but not the same one, are read; the comparison says so.
    return {arm: tracker_results(tracker, min(held[arm])) for arm, tracker in trackers.items()}


def _tracker_for(folder: Path, pack_hash: str | None) -> Tracker:
    if not (folder / TRACKER).exists():
        return Tracker(results={}, context_pack_hash=pack_hash)
    tracker = read_tracker(folder)
    held = tracker.context_pack_hash
    if held != pack_hash and (held or any(tracker.results.values())):
        old, new = (f"pack {found}" if found else "no pack" for found in (held, pack_hash))
        raise UserError(
            f"{folder} holds results made with {old}, and this run has {new}. "
            "Mixing them would spoil a comparison: give another --output-dir."
        )
    return tracker.model_copy(update={"context_pack_hash": pack_hash})


def _unwritable(folder: Path, error: OSError) -> UserError:
    return UserError(f"Cannot write in {folder}: {error.strerror}. Give another --output-dir.")


def _entry(model: str, attempts: list[Result], helpers_hash: str | None) -> Entry:
    graded = [result for result in attempts if result.outcome not in _CHECK_FOR]
    last = (graded or attempts)[-1]
    return Entry(
        case_id=last.case_id,
        model=model,
        passed=last.outcome == "pass",
        failed_at_layer=last.failed_at_layer if graded else 0,
        failed_checks=last.failed_checks if graded else (_CHECK_FOR[last.outcome],),
        case_git_hash=last.case_hash,
        tested_at=last.answered_at or datetime.now(UTC),
        attempts=len(attempts),
        input_tokens=sum(result.input_tokens for result in attempts),
        output_tokens=sum(result.output_tokens for result in attempts),
        cost_usd=sum(result.cost_usd or 0.0 for result in attempts),
        all_attempts=tuple(attempts),
        helpers_hash=helpers_hash,
    )


def _last_attempt(entry: Entry, pack_hash: str | None) -> Result:
    outcome: Outcome = "pass" if entry.passed else "fail"
    if not entry.passed:
        outcome = next((o for o, c in _CHECK_FOR.items() if c in entry.failed_checks), outcome)
    return Result(
        pack_hash=pack_hash,
        model=entry.model,
        case_id=entry.case_id,
        category=re.sub(r"-\d+$", "", entry.case_id),
        case_hash=entry.case_git_hash,
        attempt=entry.attempts,
        outcome=outcome,
        failed_at_layer=entry.failed_at_layer,
        failed_checks=entry.failed_checks,
        text_checked=True,
        input_tokens=entry.input_tokens,
        output_tokens=entry.output_tokens,
        # Upstream writes 0 for a price that it does not know.
        cost_usd=entry.cost_usd or None,
        answered_at=entry.tested_at.replace(tzinfo=entry.tested_at.tzinfo or UTC),
    )
