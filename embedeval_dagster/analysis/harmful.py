"""Why cases that pass with no pack fail with one."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import unified_diff
from typing import Literal

import polars as pl
from pydantic import BaseModel

from embedeval_dagster.analysis.differences import measured
from embedeval_dagster.analysis.intervals import ALPHA, Tally, rise_p_value
from embedeval_dagster.analysis.records import CaseComparison, Comparison
from embedeval_dagster.analysis.wording import some_of
from embedeval_dagster.grading.verdict import Layer
from embedeval_dagster.results import Arm, Result

Classification = Literal[
    "likely-real", "pack-name", "no-code", "likely-noise", "likely-brittleness", "uncertain"
]

# difflib is quadratic, and a model can write without end.
DIFF_LINES = 1000

_BY_TEXT_LAYER: dict[int | None, Classification] = {
    0: "likely-brittleness",
    1: "likely-real",
    2: "likely-real",
    4: "likely-real",
}
_TEXT_REASONS = {
    "likely-brittleness": "A required text pattern is missing; right code in other words fails too",
    "likely-real": "The answer failed to build or run, which no wording explains",
    "uncertain": "A text heuristic failed; that may be a real fault or other wording",
}
_HINTS: dict[Classification, str] = {
    "likely-real": "Look in the pack for the advice that leads to the failing code.",
    "pack-name": "Give the team's headers and sources under [build] in embedeval.toml.",
    "no-code": "Look in the pack for advice to plan, ask or explain rather than write the file.",
    "likely-noise": "Retest with `embedeval measure --confirm` before you edit the pack.",
    "likely-brittleness": "Read the answer before you edit the pack; the check may need mending.",
    "uncertain": "Read the answer beside the case's checks/behavior.py.",
}


class HarmfulCase(BaseModel, frozen=True):
    case_id: str
    category: str
    classification: Classification
    failed_at_layer: int | None
    failed_checks: tuple[str, ...]
    reasoning: str
    inspect_hint: str
    arm: Arm
    # Beyond noise, allowing for how many cases were looked at.
    confirmed: bool
    text_checked: bool
    bare_passes: int
    bare_graded: int
    pack_passes: int
    pack_graded: int
    factor: str | None
    detail: str
    pack_names: tuple[str, ...]
    # From a passing bare answer to a failing one. Upstream's trackers keep no answers.
    diff: str | None


def inspect_harmful(comparison: Comparison, arms: Mapping[Arm, pl.DataFrame]) -> list[HarmfulCase]:
    found = []
    for arm in comparison.arms[1:]:
        cases = {c.case_id: c for c in comparison.per_case if c.effect(arm) == "harmful"}
        passing = _attempts(arms["bare"], list(cases), "pass")
        failing = _attempts(arms[arm], list(cases), "fail")
        found += [_inspect(case, arm, passing[key], failing[key]) for key, case in cases.items()]
    return sorted(found, key=lambda case: (case.category, case.case_id))


def _attempts(results: pl.DataFrame, cases: list[str], outcome: str) -> dict[str, list[Result]]:
    rows = measured(results).filter(pl.col("case_id").is_in(cases), outcome=outcome)
    by_case = defaultdict(list)
    for row in rows.sort("attempt").iter_rows(named=True):
        by_case[row["case_id"]].append(Result.model_validate(row))
    return by_case


def _inspect(
    case: CaseComparison, arm: Arm, passing: Sequence[Result], failing: Sequence[Result]
) -> HarmfulCase:
    bare, packed = case.tally("bare"), case.tally(arm)
    assert bare and packed  # An effect needs both.
    kinds = Counter((_cause(result), result.failed_checks) for result in failing)
    causes = Counter(map(_cause, failing))
    failure = max(failing, key=lambda r: (causes[_cause(r)], kinds[_cause(r), r.failed_checks]))
    classification = _cause(failure)
    confirmed = case.confirmed(arm)
    # A build on a name from the pack is the pack's doing, however rarely it happens.
    can_be_noise = not (confirmed or failure.text_checked or classification == "pack-name")
    if can_be_noise and _wavers(bare, packed):
        classification = "likely-noise"
    reasoning = _reason(classification, failure)
    if not confirmed and classification != "likely-noise":
        reasoning += ". So few attempts cannot confirm that the pack makes the case fail more often"
    return HarmfulCase(
        **failure.model_dump(include=HarmfulCase.model_fields.keys() & Result.model_fields.keys()),
        classification=classification,
        reasoning=f"{reasoning}.",
        inspect_hint=_HINTS[classification],
        arm=arm,
        confirmed=confirmed,
        bare_passes=bare.passes,
        bare_graded=bare.attempts,
        pack_passes=packed.passes,
        pack_graded=packed.attempts,
        diff=_diff(passing, failure, arm),
    )


def _cause(failure: Result) -> Classification:
    if failure.text_checked:
        return _BY_TEXT_LAYER.get(failure.failed_at_layer, "uncertain")
    if failure.pack_names:
        return "pack-name"
    return "no-code" if failure.failed_at_layer == Layer.ANSWER else "likely-real"


def _wavers(bare: Tally, packed: Tally) -> bool:
    """The case both passes and fails within one arm, and chance alone could split it so."""
    mixed = bare.passes < bare.attempts or packed.passes > 0
    return mixed and rise_p_value([(packed, bare)]) > ALPHA


def _reason(classification: Classification, failure: Result) -> str:
    if failure.text_checked:
        return _TEXT_REASONS[classification]
    match classification:
        case "likely-noise":
            return "The case both passes and fails within one arm, and chance could split it so"
        case "pack-name":
            names = some_of(list(failure.pack_names))
            return f"The build lacks {names}, which the pack names. This is no firmware fault"
        case "no-code" if failure.truncated:
            return "The answer was cut off before its code ended"
        case "no-code":
            return "The answer holds no code, or lacks a function that the task asks for"
        case _ if failure.failed_at_layer == Layer.BUILD:
            return "The code does not build"
        case _:
            return "The answer was run and misbehaved: a real firmware fault"


def _diff(passing: Sequence[Result], failure: Result, arm: Arm) -> str | None:
    """Against the passing answer that shares most lines, so that the fault stands out."""
    if not any(result.code for result in passing):
        return None
    after = failure.code.splitlines()
    nearest = min(passing, key=lambda result: len(set(result.code.splitlines()) ^ set(after)))
    before = nearest.code.splitlines()
    lines = unified_diff(
        before[:DIFF_LINES],
        after[:DIFF_LINES],
        f"bare, attempt {nearest.attempt} (passes)",
        f"{arm}, attempt {failure.attempt} (fails)",
        lineterm="",
    )
    cut = [f"(only the first {DIFF_LINES} lines are compared)"]
    return "\n".join([*lines, *cut * (max(len(before), len(after)) > DIFF_LINES)])
