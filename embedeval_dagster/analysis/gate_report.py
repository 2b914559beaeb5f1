"""The gate's answer, field for field as its JSON report has it."""

from collections.abc import Iterator, Mapping
from typing import Literal

import polars as pl
from pydantic import BaseModel

from embedeval_dagster.analysis.differences import (
    ON_PACK_NAME,
    Difference,
    Pair,
    judge_contrast,
    pass_rate,
)
from embedeval_dagster.analysis.gate import CASE_ALPHA, Check, Findings, Gate
from embedeval_dagster.analysis.intervals import ALPHA
from embedeval_dagster.analysis.retest import CLEAR_FALL, Arms, fall
from embedeval_dagster.analysis.runs import is_simulated
from embedeval_dagster.analysis.wording import points, some_of, text_checked_note, with_interval
from embedeval_dagster.plurals import counted

GateOutcome = Literal["unchanged", "pass", "regression", "incomplete", "inconclusive"]
Standing = Literal["confirmed", "fell again", "not retested", "cleared"]


class RateChange(BaseModel, frozen=True):
    """The pass rate, or how often one house rule is kept, on the cases that both arms graded."""

    name: str
    base_rate: float | None = None
    new_rate: float | None = None
    change: float | None = None
    change_ci: tuple[float, float] | None = None
    n: int = 0
    fell: bool = False
    # Those that went from mostly passing to failing. One alone may be noise.
    cases: tuple[str, ...] = ()

    @property
    def difference(self) -> Difference:
        return Difference(value=self.change, ci=self.change_ci, n=self.n)


class Suspect(BaseModel, frozen=True):
    """Counts are passes and graded attempts: of the retests, if the case had any."""

    case_id: str
    standing: Standing
    base: tuple[int, int]
    new: tuple[int, int]
    factor: str | None = None
    detail: str = ""


class GateReport(BaseModel, frozen=True):
    schema_version: int = 1
    outcome: GateOutcome
    summary: str
    model: str | None
    # The revision or file, as it was given.
    base: str
    base_hash: str | None
    pack_hash: str | None
    overall: RateChange | None = None
    rules: tuple[RateChange, ...] = ()
    suspects: tuple[Suspect, ...] = ()
    errors: int = 0
    ungraded: int = 0
    notes: tuple[str, ...] = ()


def unchanged_report(arms: Arms, base: str, model: str | None) -> GateReport:
    summary = f"The pack is the same as in {base}. Nothing was called."
    return GateReport(outcome="unchanged", summary=summary, model=model, base=base, **_hashes(arms))


def gate_report(gate: Gate, found: Findings, base: str, model: str) -> GateReport:
    last = found.last_pass
    overall = _rate_change("Pass rate", last.pairs, last.overall)
    rules = [_rate_change(rule, p, last.rules.get(rule)) for rule, p in last.rule_pairs.items()]
    suspects = _suspects(found, overall)
    outcome, summary = _conclusion(found, overall, rules, suspects)
    return GateReport(
        outcome=outcome,
        summary="Simulated: " * is_simulated(last.results) + summary,
        model=model,
        base=base,
        **_hashes(gate.arms),
        overall=overall,
        rules=tuple(rules),
        suspects=tuple(suspects),
        errors=found.errors,
        ungraded=last.results.filter(outcome="ungraded").height,
        notes=tuple(_notes(gate, found, base)),
    )


def _hashes(arms: Arms) -> dict[str, str | None]:
    base, edit = (pack.hash if pack else None for pack in arms)
    return {"base_hash": base, "pack_hash": edit}


def _rate_change(name: str, pairs: Mapping[str, Pair], check: Check | None) -> RateChange:
    graded = {key: pair for key, pair in pairs.items() if all(arm.graded for arm in pair)}
    if not graded:
        return RateChange(name=name)
    change = judge_contrast(list(graded.values()))
    return RateChange(
        name=name,
        base_rate=pass_rate(before for before, _ in graded.values()),
        new_rate=pass_rate(after for _, after in graded.values()),
        change=change.value,
        change_ci=change.ci,
        n=change.n,
        fell=bool(check and check.fell),
        cases=tuple(key for key, (old, new) in graded.items() if old.passed and not new.passes),
    )


def _suspects(found: Findings, overall: RateChange) -> list[Suspect]:
    retest, last = found.retest, found.last_pass
    # Once there is an alarm, naming its cases can raise no other, and gets a whole 5% of its own.
    confirmed = retest.confirmed(ALPHA if found.regression else CASE_ALPHA)
    fallen = confirmed | {key for key in retest.fallen if fall(retest.pairs[key]) >= CLEAR_FALL}
    groups: dict[Standing, set[str]] = {
        "confirmed": confirmed,
        "fell again": fallen - confirmed,
        "not retested": set(overall.cases if overall.fell else ()) - retest.pairs.keys(),
        "cleared": retest.pairs.keys() - fallen,
    }
    failures = last.results.filter(outcome="fail").select("case_id", "factor", "detail")
    # The edit's rows come last, so its failure is the one that is kept.
    seen = {row.pop("case_id"): row for row in failures.iter_rows(named=True)}
    pairs = last.pairs | retest.pairs
    return [
        Suspect(
            case_id=key,
            standing=standing,
            base=pairs[key][0].tally(),
            new=pairs[key][1].tally(),
            **(seen[key] if last.pairs[key][1].passes < last.pairs[key][1].graded else {}),
        )
        for standing, keys in groups.items()
        for key in sorted(keys, key=lambda key: (-fall(pairs[key]), key))
    ]


def _conclusion(
    found: Findings, overall: RateChange, rules: list[RateChange], suspects: list[Suspect]
) -> tuple[GateOutcome, str]:
    if found.regression:
        causes = []
        if overall.fell:
            causes.append(f"the pass rate moved by {with_interval(overall.difference)}")
        if any(check.fell for check in found.retest_checks):
            named = [s.case_id for s in suspects if s.standing in ("confirmed", "fell again")]
            causes.append(f"{some_of(named) or 'the suspects as a group'} fell on fresh attempts")
        causes += [f'"{rule.name}" is kept less often' for rule in rules if rule.fell]
        return "regression", f"The edit hurts: {'; '.join(causes)}."
    if found.errors:
        return "incomplete", (
            f"The gate could not finish: {counted(found.errors, 'attempt')} got no answer. "
            "The same command asks only for what is missing."
        )
    asked = len(found.last_pass.pairs)
    if overall.change_ci is None or 2 * overall.n < asked:
        return "inconclusive", (
            f"The gate cannot tell: only {overall.n} of {counted(asked, 'case')} could be graded "
            "in both arms. `embedeval measure` shows why."
        )
    if any(check.in_doubt for check in found.checks):
        return "inconclusive", (
            "The gate cannot tell: whether the edit hurts depends on answers that could not be "
            "judged, or that failed to build on a name from the pack."
        )
    return "pass", (
        f"No regression beyond noise: the pass rate moved by {with_interval(overall.difference)} "
        f"on {counted(overall.n, 'case')}."
        + f" A fall to {points(overall.change_ci[0])}pp is not ruled out."
        * (overall.change_ci[0] < -0.1)
    )


def _notes(gate: Gate, found: Findings, base: str) -> Iterator[str]:
    results = found.last_pass.results
    if gate.arms.before is None:
        yield f"There is no context file in {base}, so the new one is compared with no pack."
    if gate.arms.after is None:
        yield "The context file is gone or blank, so no pack is compared with the base."
    if not gate.fresh:
        yield (
            "A replay cannot give fresh attempts, so no suspect was retested: the gate judged the "
            "recorded answers as a whole, and can miss a fall in a few cases."
        )
    if found.errors and found.regression:
        yield f"{counted(found.errors, 'attempt')} got no answer; the regression holds regardless."
    if ungraded := results.filter(outcome="ungraded")["case_id"].to_list():
        yield (
            f"{counted(len(ungraded), 'answer')} could not be graded, and no rate counts them: "
            f"{some_of(sorted(set(ungraded)))}."
        )
    if names := results.filter(ON_PACK_NAME)["pack_names"].to_list():
        yield (
            f"{counted(len(names), 'answer')} failed to build on a name from the pack "
            f"({some_of(sorted(set().union(*names)))}). Give the team's headers under [build] in "
            "embedeval.toml."
        )
    if text_checked := results.filter(pl.col("text_checked"))["case_id"].n_unique():
        yield text_checked_note(text_checked)
