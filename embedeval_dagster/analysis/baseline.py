"""Has Lift dropped since a saved report?"""

from pathlib import Path

from pydantic import ValidationError

from embedeval_dagster.analysis.differences import difference
from embedeval_dagster.analysis.lift_change import LiftCounts, lift_change, shared_cases
from embedeval_dagster.analysis.records import BaselineChange, Comparison
from embedeval_dagster.analysis.run_folder import TRACKER_LIMIT, first_problem
from embedeval_dagster.analysis.wording import points, with_interval
from embedeval_dagster.errors import UserError
from embedeval_dagster.plurals import counted
from embedeval_dagster.text import read_text

_CLAIMS = {
    "worse": "Lift has dropped beyond noise since",
    "better": "Lift has risen since",
    "equivalent": "Lift is within 5pp of",
    "inconclusive": "Lift shows no drop beyond noise since",
}


def read_report(path: Path) -> Comparison:
    try:
        return Comparison.model_validate_json(read_text(path, TRACKER_LIMIT))
    except ValidationError as error:
        raise UserError(
            f"{path} is not a comparison that this tool saved ({first_problem(error)}). "
            "Write one with `embedeval context-compare --output-json`; it also reads upstream's "
            "run folders."
        ) from error


def against_baseline(current: Comparison, path: Path) -> Comparison:
    """The comparison with its `baseline` filled in. A check that cannot be made is refused."""
    saved = read_report(path)
    if "team" not in current.arms:
        raise UserError("--baseline compares Lift, which needs the team's run. Give --team.")
    if "team" not in saved.arms:
        raise UserError(f"{path} has no team arm, so no Lift. Save a report made with --team.")
    before, after = (LiftCounts(r.counts("bare"), r.counts("team")) for r in (saved, current))
    change = lift_change(before, after)
    if change.value is None:
        raise UserError(
            f"{path} and this run share no graded, unchanged case. Save a new baseline."
        )
    graded = [c for c in shared_cases(before, after) if all(a[c].graded for a in (*before, *after))]
    lifts = [
        difference({case_id: bare[case_id] for case_id in graded}, team).value or 0.0
        for bare, team in (before, after)
    ]
    summary = (
        f"{_CLAIMS[change.verdict or 'inconclusive']} {path.name}: from {points(lifts[0])}pp to "
        f"{points(lifts[1])}pp, a change of {with_interval(change)} on {counted(change.n, 'case')}"
        + (f"; {change.reason}." if change.reason else ".")
    )
    if saved.model != current.model:
        summary += f" That report is of another model, {saved.model}."
    found = BaselineChange(
        report=str(path),
        baseline_lift=lifts[0],
        lift=lifts[1],
        change=change.value,
        change_ci=change.ci,
        verdict=change.verdict,
        n=change.n,
        summary=summary,
    )
    return current.model_copy(update={"baseline": found})
