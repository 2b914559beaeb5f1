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


class Conditions:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.selection = selection_of(settings)
        # The settings that move the pass rates. Attempts only make them more exact.
        sampling = setup_key(settings, provider_for(settings))
        self.setup = content_hash(f"{sampling} {settings.feedback_rounds}")
        # Equal for two runs that ask the same trials under a given pack.
        attempts = settings.attempts or DEFAULT_ATTEMPTS
        self.scope = content_hash(f"{self.selection} {self.setup} {attempts}")

    def inputs(self, cases: Sequence[Case], expert_hash: str | None) -> str:
        """While this stays the same, measuring a pack again gives the same report."""
        rules = self._settings.rules.model_dump_json()
        return content_hash(
            json.dumps([self.scope, suite_version(cases, self._settings), rules, expert_hash])
        )


def selection_of(settings: Settings) -> str:
    """Which cases were chosen, as flags. Adding a case to a suite leaves this as it is."""
    held_out = settings.private_cases
    chosen: dict[str, Sequence[str]] = {
        "cases": [_portable(root, settings) for root in settings.cases],
        "case": settings.case,
        "category": settings.category,
        "platform": settings.platform,
        "difficulty": settings.difficulty,
        "tier": settings.tier,
        "visibility": [settings.visibility] if settings.visibility else [],
        "after-date": [str(settings.after_date)] if settings.after_date else [],
        "private-cases": [_portable(str(held_out), settings)] if held_out else [],
    }
    flags = [f"--{name} {value}" for name in chosen for value in sorted(set(chosen[name]))]
    flags += ["--include-private"] * settings.include_private
    if "--cases bundled" in flags and len(set(settings.cases)) == 1:
        flags.remove("--cases bundled")
    return " ".join(flags) or ALL_BUNDLED


def suite_version(cases: Sequence[Case], settings: Settings) -> str:
    """Changes with anything about the cases that can change a prompt, a verdict or a row."""
    # The build and the grader are the same for every case, and slow to hash.
    grader = [grade_key(case, "", settings.build) for case in cases[:1]]
    grader += sorted({case.helpers_hash for case in cases if case.helpers_hash})
    parts = [(case.id, case.category, case.content_hash, task_text(case)) for case in cases]
    return content_hash(json.dumps([grader, parts]))


def _portable(root: str, settings: Settings) -> str:
    """Relative to the repository, so that a moved checkout keeps its history."""
    path = Path(root)
    inside = path.is_relative_to(settings.repository)
    return path.relative_to(settings.repository).as_posix() if inside else root
