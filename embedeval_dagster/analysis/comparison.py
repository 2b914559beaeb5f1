"""Results of two or three arms in; Lift, Gap and each case's effect out."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

import polars as pl

from embedeval_dagster.analysis import conclusions
from embedeval_dagster.analysis.adherence import adherence
from embedeval_dagster.analysis.differences import (
    CaseCounts,
    Counts,
    Difference,
    changed_beyond_noise,
    count_cases,
    difference,
    measured,
    pair_cases,
    pass_rate,
)
from embedeval_dagster.analysis.records import (
    ARMS,
    EFFECTS,
    OVERALL,
    CaseComparison,
    CategoryComparison,
    Comparison,
    Effect,
    Quantity,
    compared_arms,
    difference_fields,
)
from embedeval_dagster.analysis.runs import is_simulated, summarize_runs
from embedeval_dagster.errors import UserError
from embedeval_dagster.house_rules import HouseRules
from embedeval_dagster.results import Arm

__all__ = ["Comparison", "compare", "mark_confirmed"]

_EFFECT: dict[tuple[bool | None, bool | None], Effect] = {
    (False, True): "helpful",
    (True, False): "harmful",
    (False, False): "no-effect-fail",
    (True, True): "no-effect-pass",
}


def compare(
    arms: Mapping[Arm, pl.DataFrame],
    rules: HouseRules | None = None,
    *,
    names: Mapping[Arm, str] | None = None,
    include_team_effect: bool = True,
) -> Comparison:
    """Compare RESULT_SCHEMA frames: bare, and team, expert or both. `names` name the packs."""
    if "bare" not in arms or len(arms) < 2:
        raise UserError("A comparison needs the bare arm and a pack. Give --team or --expert.")
    arms = {arm: measured(arms[arm]) for arm in ARMS if arm in arms}
    counts = {arm: count_cases(results) for arm, results in arms.items()}
    runs = summarize_runs(arms, counts, names or {})
    cases = _compare_cases(arms, counts)
    by_category = defaultdict(list)
    for case in cases:
        by_category[case.category].append(case)

    overall = _differences(counts, looks=1)
    looks = len(by_category) * len(overall)
    categories = []
    for category, members in sorted(by_category.items()):
        own = {
            arm: {case.case_id: found[case.case_id] for case in members if case.case_id in found}
            for arm, found in counts.items()
        }
        categories.append(_row(category, members, own, _differences(own, looks)))

    simulated = is_simulated(*arms.values())
    kept = tuple(adherence(arms, rules or HouseRules()))
    shown = cases
    if not include_team_effect:
        hidden = {"bare_to_team_effect": None, "bare_to_team_confirmed": None}
        shown = [case.model_copy(update=hidden) for case in cases]
    return Comparison(
        model=next((run.model for run in runs if run.model), ""),
        complete=all(run.n_cases and not run.errors for run in runs),
        simulated=simulated,
        summary=conclusions.summary(overall, kept, simulated),
        advice=tuple(conclusions.advice(overall, counts)),
        notes=tuple(conclusions.notes(runs, counts, overall, sum(c.text_checked for c in cases))),
        runs=tuple(runs),
        per_category=tuple(categories),
        overall=_row(OVERALL, cases, counts, overall),
        per_case=tuple(shown),
        adherence=kept,
    )


def mark_confirmed(comparison: Comparison, arm: Arm, case_ids: Collection[str]) -> Comparison:
    """Record that retests confirmed these cases' effect from bare to `arm`. No rate changes."""
    mark = {f"bare_to_{arm}_confirmed": True}
    cases = (c.model_copy(update=mark) if c.case_id in case_ids else c for c in comparison.per_case)
    return comparison.model_copy(update={"per_case": tuple(cases)})


def effect_of(before: CaseCounts, after: CaseCounts) -> Effect | None:
    return _EFFECT.get((before.passed, after.passed))


def _differences(counts: Mapping[Arm, Counts], looks: int) -> dict[Quantity, Difference]:
    return {
        quantity: difference(counts[before], counts[after], looks)
        for quantity, (before, after) in compared_arms(list(counts)).items()
    }


def _row(
    category: str,
    cases: Sequence[CaseComparison],
    counts: Mapping[Arm, Counts],
    differences: dict[Quantity, Difference],
) -> CategoryComparison:
    last_arm = list(counts)[-1]
    effects = Counter(case.effect(last_arm) for case in cases)
    return CategoryComparison.model_validate(
        {
            "category": category,
            "n_cases": len(cases),
            "effect_counts": {effect: effects[effect] for effect in EFFECTS},
            "text_checked": any(case.text_checked for case in cases),
            **{f"{arm}_pass_rate": pass_rate(found.values()) for arm, found in counts.items()},
            **difference_fields(differences),
        }
    )


def _compare_cases(
    arms: Mapping[Arm, pl.DataFrame], counts: Mapping[Arm, Counts]
) -> list[CaseComparison]:
    fields: dict[str, dict[str, object]] = defaultdict(dict)
    for arm, results in arms.items():
        asked = results.group_by("case_id").agg(pl.max("attempt"), pl.col("text_checked").any())
        for case_id, attempts, text_checked in asked.rows():
            case, found = fields[case_id], counts[arm][case_id]
            case.setdefault("category", found.category)
            case["text_checked"] = text_checked or case.get("text_checked", False)
            case[f"{arm}_passed"] = found.passed
            case[f"{arm}_attempts"] = attempts
            case[f"{arm}_graded"] = found.graded
            case[f"{arm}_passes"] = found.passes

    packed = {arm: pair_cases(counts["bare"], counts[arm]) for arm in arms if arm != "bare"}
    looks = sum(len(pairs) for pairs in packed.values())
    for arm, pairs in packed.items():
        for case_id, pair in pairs.items():
            if effect := effect_of(*pair):
                flipped = effect in ("helpful", "harmful")
                fields[case_id][f"bare_to_{arm}_effect"] = effect
                fields[case_id][f"bare_to_{arm}_confirmed"] = flipped and changed_beyond_noise(
                    *pair, looks
                )
    return [
        CaseComparison.model_validate(
            {"case_id": case_id, **fields[case_id], **_provenance(case_id, counts)}
        )
        for case_id in sorted(fields)
    ]


def _provenance(case_id: str, counts: Mapping[Arm, Counts]) -> dict[str, object]:
    arms = {arm: found[case_id] for arm, found in counts.items() if case_id in found}
    return {
        "case_hashes": {arm: case.case_hash for arm, case in arms.items()},
        "missing": {arm: case.missing for arm, case in arms.items() if case.missing},
        "pack_name_failures": {
            a: case.on_pack_name for a, case in arms.items() if case.on_pack_name
        },
    }
