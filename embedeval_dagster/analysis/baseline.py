"""Has Lift dropped since a saved report?"""

from pathlib import Path

from pydantic import ValidationError

from embedeval_dagster.analysis.differences import Counts, judge_contrast, pass_rate
from embedeval_dagster.analysis.records import BaselineChange, Comparison
from embedeval_dagster.analysis.run_folder import TRACKER_LIMIT, first_problem
from embedeval_dagster.analysis.wording import counted, points, with_interval
from embedeval_dagster.errors import UserError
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
    arms: list[Counts] = [r.counts(arm) for r in (saved, current) for arm in ("bare", "team")]
    asked = [
        case
        for case_id in arms[0]
        if len(case := [arm[case_id] for arm in arms if case_id in arm]) == len(arms)
        and len({counts.case_hash for counts in case}) == 1
    ]
    graded = [case for case in asked if all(counts.graded for counts in case)]
    if not graded:
        raise UserError(
            f"{path} and this run share no graded, unchanged case. Save a new baseline."
        )
    if _share_bare_answers(saved, current, arms[0], arms[2]):
        # The bare arm cancels, and so does its noise.
        change = judge_contrast([case[1::2] for case in asked])
    else:
        change = judge_contrast(asked, signs=(1, -1, -1, 1))
    old_bare, old_team, bare, team = (pass_rate(arm) or 0.0 for arm in zip(*graded, strict=True))
    lifts = old_team - old_bare, team - bare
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


def _share_bare_answers(saved: Comparison, current: Comparison, old: Counts, new: Counts) -> bool:
    same_time = saved.runs[0].first_answered_at == current.runs[0].first_answered_at
    return same_time and all(old[case_id] == new[case_id] for case_id in old.keys() & new.keys())
