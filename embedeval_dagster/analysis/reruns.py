"""What a run folder's earlier results mean for the next run into it."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from embedeval_dagster.analysis.run_folder import TRACKER, Entry, read_tracker
from embedeval_dagster.cases.model import Case
from embedeval_dagster.errors import UserError


def earlier_entries(folder: Path, model: str, cases: Sequence[Case]) -> dict[str, Entry]:
    """Upstream's ids and ours overlap, and results of one kind must not replace the other's."""
    entries = read_tracker(folder).results.get(model, {}) if (folder / TRACKER).exists() else {}
    for case in cases:
        entry = entries.get(case.id)
        if entry and entry.results(None)[0].text_checked != case.text_checked:
            held = "an executed case" if case.text_checked else "upstream's text-checked case"
            raise UserError(
                f"{folder} holds results of {held} {case.id}, and this run would replace them "
                "with another case's. Give the same --cases as before, or another --output-dir."
            )
    return entries


def needs_retest(case: Case, entry: Entry | None) -> bool:
    """Never tested, changed since, or left without a verdict."""
    if entry is None or entry.case_git_hash != case.content_hash:
        return True
    if entry.helpers_hash not in (None, case.helpers_hash):
        return True
    return any(result.outcome not in ("pass", "fail") for result in entry.results(None))


def archive_folder(folder: Path, model: str, run_id: str) -> Path:
    """Where upstream keeps a named run."""
    slug = re.sub(r"[^\w.@+-]", "_", model)[-100:]
    return folder / "runs" / f"{datetime.now(UTC):%Y-%m-%d}_{slug}_{run_id}"
