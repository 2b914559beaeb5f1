"""The conditions of a measurement, which decide what it may be compared with."""

import json
from collections.abc import Sequence
from pathlib import Path

from embedeval_dagster.cases.model import Case
from embedeval_dagster.cases.prompt import task_text
from embedeval_dagster.evaluation.keys import setup_key
from embedeval_dagster.grading.grader import grade_key
from embedeval_dagster.providers.select import provider_for
from embedeval_dagster.settings import Settings
from embedeval_dagster.text import content_hash

DEFAULT_ATTEMPTS = 3
ALL_BUNDLED = "all bundled cases"


def selection_of(settings: Settings) -> str:
    """Which cases were chosen, as flags. Adding a case to a suite leaves this as it is."""
    chosen = {
        "cases": [_portable(root, settings) for root in settings.cases],
        "case": settings.case,
        "category": settings.category,
        "platform": settings.platform,
        "difficulty": settings.difficulty,
    }
    flags = [f"--{name} {value}" for name in chosen for value in sorted(set(chosen[name]))]
    if "--cases bundled" in flags and len(set(settings.cases)) == 1:
        flags.remove("--cases bundled")
    return " ".join(flags) or ALL_BUNDLED


def setup_of(settings: Settings) -> str:
    """A hash of the settings that move the pass rates. Attempts only make them more exact."""
    return content_hash(f"{setup_key(settings, provider_for(settings))} {settings.feedback_rounds}")


def scope_of(settings: Settings) -> str:
    """Equal for two runs that ask the same trials under a given pack."""
    attempts = settings.attempts or DEFAULT_ATTEMPTS
    return content_hash(f"{selection_of(settings)} {setup_of(settings)} {attempts}")


def suite_version(cases: Sequence[Case], settings: Settings) -> str:
    """Changes with anything about the cases that can change a prompt, a verdict or a row."""
    # The build and the grader are the same for every case, and slow to hash.
    grader = [grade_key(case, "", settings.build) for case in cases[:1]]
    parts = [(case.id, case.category, case.content_hash, task_text(case)) for case in cases]
    return content_hash(json.dumps([grader, parts]))


def inputs_of(settings: Settings, cases: Sequence[Case], expert_hash: str | None) -> str:
    """While this stays the same, measuring a pack again gives the same report."""
    parts = [scope_of(settings), suite_version(cases, settings), settings.rules.model_dump_json()]
    return content_hash(json.dumps([*parts, expert_hash]))


def _portable(root: str, settings: Settings) -> str:
    """Relative to the repository, so that a moved checkout keeps its history."""
    path = Path(root)
    inside = path.is_relative_to(settings.repository)
    return path.relative_to(settings.repository).as_posix() if inside else root
