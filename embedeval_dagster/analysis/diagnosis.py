"""What the team's pack lacks: the factors on which its answers fail and the expert's do not."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import polars as pl
from pydantic import BaseModel

from embedeval_dagster.analysis import conclusions
from embedeval_dagster.analysis.differences import (
    FAILED,
    ON_PACK_NAME,
    Difference,
    Pair,
    count_cases,
    difference,
    judge_contrast,
    measured,
    pair_cases,
    rose_beyond_noise,
)
from embedeval_dagster.analysis.runs import is_simulated, summarize_runs
from embedeval_dagster.errors import UserError
from embedeval_dagster.packs.factors import Factor
from embedeval_dagster.results import Arm

DEFAULT_THRESHOLD = 0.10

_ARMS: tuple[Arm, Arm] = ("team", "expert")


class Shortfall(BaseModel, frozen=True):
    """One kind of failure, with the team's pack against the expert's."""

    # How much of Gap it makes up: the team's share of such failures minus the expert's, over all
    # paired cases. Counting only the cases that happened to show it would inflate the figure.
    gap: float
    gap_ci: tuple[float, float]
    # Beyond noise, allowing for how many kinds were looked at.
    confirmed: bool
    # Where the team's answers fail this way more often, and the expert's pass more often.
    cases: tuple[str, ...]
    # These count attempts at the cases where either arm failed this way.
    team_failed_occurrences: int
    expert_failed_occurrences: int
    team_graded: int
    expert_graded: int
    team_failed_checks: tuple[str, ...]
    expert_failed_checks: tuple[str, ...]
    example: str

    @property
    def difference(self) -> Difference:
        return Difference(value=self.gap, ci=self.gap_ci)


class FactorShortfall(Shortfall, frozen=True):
    factor: str
    name: str
    strength: str
    principle: str


class CategoryShortfall(Shortfall, frozen=True):
    category: str


class GroupDiagnosis(CategoryShortfall, frozen=True):
    """A lettered group of factors, with upstream's fields."""

    category_title: str
    total_check_occurrences: int
    team_failure_rate: float
    expert_failure_rate: float
    needs_coverage: bool
    high_strength_factors: tuple[str, ...]
    factor_names: dict[str, str]


class Diagnosis(BaseModel, frozen=True):
    schema_version: int = 1
    model: str
    complete: bool
    simulated: bool
    gap_threshold: float
    gap: Difference
    # Best evidence first.
    factors: tuple[FactorShortfall, ...]
    per_category: tuple[GroupDiagnosis, ...]
    # Failures with no known factor, text-checked ones among them, go by their case's category.
    unmapped_by_category: tuple[CategoryShortfall, ...]
    unmapped_checks: tuple[str, ...]
    notes: tuple[str, ...]


class _Failure(NamedTuple):
    arm: Arm
    case_id: str
    category: str
    factor: str | None
    checks: list[str]
    detail: str


def diagnose(
    arms: Mapping[Arm, pl.DataFrame],
    factors: Sequence[Factor],
    threshold: float = DEFAULT_THRESHOLD,
) -> Diagnosis:
    arms = {arm: measured(arms[arm]) for arm in _ARMS}
    counts = {arm: count_cases(results) for arm, results in arms.items()}
    gap = difference(counts["team"], counts["expert"])
    if gap.value is None:
        raise UserError(
            f"There is nothing to diagnose: {gap.reason}. Run both packs on the same cases."
        )
    pairs = pair_cases(counts["team"], counts["expert"])
    known = {factor.id: factor for factor in factors}
    by_factor, unmapped = defaultdict(list), defaultdict(list)
    for failure in _failures(arms, pairs):
        if failure.factor in known:
            by_factor[failure.factor].append(failure)
        else:
            unmapped[failure.category].append(failure)

    looks = len(by_factor) + len(unmapped)
    ranked = [
        FactorShortfall(
            **dict(found),
            factor=key,
            **known[key].model_dump(include={"name", "strength", "principle"}),
        )
        for key, found in _ranked(by_factor, pairs, looks)
    ]
    runs = summarize_runs(arms, counts, {})
    text_checked = {c for rows in arms.values() for c in rows.filter("text_checked")["case_id"]}
    executed = not text_checked >= pairs.keys()
    return Diagnosis(
        model=runs[0].model,
        complete=not any(run.errors for run in runs),
        simulated=is_simulated(*arms.values()),
        gap_threshold=threshold,
        gap=gap,
        factors=tuple(ranked),
        per_category=tuple(_groups(by_factor, factors, pairs, threshold) if executed else ()),
        unmapped_by_category=tuple(
            CategoryShortfall(**dict(found), category=key)
            for key, found in _ranked(unmapped, pairs, looks)
        ),
        unmapped_checks=sorted({c for fs in unmapped.values() for f in fs for c in f.checks}),
        notes=tuple(conclusions.notes(runs, counts, {"gap": gap}, len(text_checked))),
    )


def _failures(arms: Mapping[Arm, pl.DataFrame], pairs: Mapping[str, Pair]) -> list[_Failure]:
    """A build that failed on a name from the pack is no firmware fault; no principle mends it."""
    graded = [case_id for case_id, pair in pairs.items() if all(arm.graded for arm in pair)]
    return [
        _Failure(arm, *row)
        for arm, results in arms.items()
        for row in results.filter(FAILED, ~ON_PACK_NAME, pl.col("case_id").is_in(graded))
        .sort("case_id", "attempt")
        .select("case_id", "category", "factor", "failed_checks", "detail")
        .rows()
    ]


def _ranked(
    kinds: Mapping[str, Sequence[_Failure]], pairs: Mapping[str, Pair], looks: int
) -> list[tuple[str, Shortfall]]:
    """By the interval's lower end, so that a kind with many noisy cases does not lead by luck."""
    found = ((key, _shortfall(failures, pairs, looks)) for key, failures in sorted(kinds.items()))
    wanting = [(key, kind) for key, kind in found if kind.gap > 0 and kind.cases]
    return sorted(wanting, key=lambda item: (not item[1].confirmed, -item[1].gap_ci[0]))


def _shortfall(failures: Sequence[_Failure], pairs: Mapping[str, Pair], looks: int) -> Shortfall:
    failed = Counter((failure.case_id, failure.arm) for failure in failures)
    # Here a "pass" is any graded answer that does not fail this way.
    avoided = {
        case_id: (
            team._replace(passes=team.graded - failed[case_id, "team"], on_pack_name=0),
            expert._replace(passes=expert.graded - failed[case_id, "expert"], on_pack_name=0),
        )
        for case_id, (team, expert) in pairs.items()
    }
    shown = sorted({failure.case_id for failure in failures})
    # An answer fails only its first check, so an earlier fault can hide this one. The expert's
    # answers must therefore pass more often, and not merely fail in another way.
    cases = [c for c in shown if _rise(avoided[c]) > 0 and _rise(pairs[c]) > 0]
    share = judge_contrast(list(avoided.values()))
    fields: dict[str, object] = {}
    for side, arm in enumerate(_ARMS):
        own = [failure for failure in failures if failure.arm == arm]
        fields[f"{arm}_failed_occurrences"] = len(own)
        fields[f"{arm}_graded"] = sum(pairs[case_id][side].graded for case_id in shown)
        fields[f"{arm}_failed_checks"] = sorted({check for f in own for check in f.checks})
    examples = (f for f in failures if f.arm == "team" and f.case_id in cases and f.detail)
    return Shortfall(
        gap=share.value,
        gap_ci=share.ci,
        confirmed=rose_beyond_noise([avoided[case_id] for case_id in shown], looks)
        and rose_beyond_noise([pairs[case_id] for case_id in shown], 1),
        cases=sorted(cases, key=lambda case_id: -_rise(avoided[case_id])),
        example=next((f"{f.case_id}: {f.detail}" for f in examples), ""),
        **fields,
    )


def _rise(pair: Pair) -> float:
    return pair[1].tally().rate - pair[0].tally().rate


def _groups(
    by_factor: Mapping[str, Sequence[_Failure]],
    factors: Sequence[Factor],
    pairs: Mapping[str, Pair],
    threshold: float,
) -> list[GroupDiagnosis]:
    members = defaultdict(list)
    for factor in factors:
        members[factor.id.rstrip("0123456789")].append(factor)
    graded = {key: pair for key, pair in pairs.items() if all(arm.graded for arm in pair)}
    groups = []
    for letter, group in members.items():
        failures = [failure for factor in group for failure in by_factor.get(factor.id, ())]
        found = _shortfall(failures, pairs, len(members))
        team_rate, expert_rate = (
            sum(1 / graded[f.case_id][side].graded for f in failures if f.arm == arm) / len(graded)
            for side, arm in enumerate(_ARMS)
        )
        high = {factor.id: factor.name for factor in group if factor.strength == "High"}
        groups.append(
            GroupDiagnosis(
                **dict(found),
                category=letter,
                category_title=group[0].group,
                total_check_occurrences=sum(team.graded for team, _ in graded.values()),
                team_failure_rate=team_rate,
                expert_failure_rate=expert_rate,
                needs_coverage=found.confirmed and found.gap > threshold,
                high_strength_factors=tuple(high),
                factor_names=high,
            )
        )
    return sorted(groups, key=lambda group: -group.gap)
