"""Which sections of a pack matter, and whether a pack without the others does as well."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import Literal

import polars as pl
from pydantic import BaseModel

from embedeval_dagster.analysis.adherence import built_cases, judged_by_rule, rule_tests
from embedeval_dagster.analysis.differences import Difference, count_cases, difference
from embedeval_dagster.analysis.factorial import balanced_rows, rows_for, section_effects
from embedeval_dagster.analysis.intervals import EQUIVALENCE_MARGIN
from embedeval_dagster.analysis.retest import Arms
from embedeval_dagster.analysis.wording import some_of, with_interval
from embedeval_dagster.cases.model import Case
from embedeval_dagster.errors import UserError
from embedeval_dagster.house_rules import HouseRules
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.packs.sections import Outline
from embedeval_dagster.plurals import counted
from embedeval_dagster.results import Sampler, Trial
from embedeval_dagster.settings import MOCK

SERIES = "explain"
PAIRS_AN_ATTEMPT = 2
# Small gains add up, so the trimmed pack keeps a section from this estimate on, shown or not.
WORTH_KEEPING = 0.02

_VERBS = {"better": "help", "worse": "hurt"}

Advice = Literal["recommended", "worse", "not shown safe"]


class SectionFinding(BaseModel, frozen=True):
    title: str
    # The first and last, from 1, in the text that `embedeval pack` prints.
    lines: tuple[int, int]
    tokens: int
    # The pass rate with it minus without, averaged over the other sections' presence.
    effect: Difference
    # The house rules that are kept more often with it.
    upholds: tuple[str, ...]
    kept: bool


class Trim(BaseModel, frozen=True):
    text: str
    tokens: int
    # Trimmed minus original, on answers that played no part in the trimming.
    change: Difference
    weakened_rules: tuple[str, ...]
    advice: Advice


class Attribution(BaseModel, frozen=True):
    schema_version: int = 1
    model: str
    pack_name: str
    pack_hash: str
    tokens: int
    complete: bool
    summary: str
    cases: int
    answers: int
    errors: int
    ungraded: int
    text_checked: int
    sections: tuple[SectionFinding, ...]
    trim: Trim | None


class Experiment:
    def __init__(
        self,
        pack: Pack,
        cases: Sequence[Case],
        attempts: int,
        rules: HouseRules,
        most_sections: int | None = None,
    ) -> None:
        self._pack, self._cases, self._rules = pack, cases, rule_tests(rules)
        self._outline = Outline(pack.text, most_sections)
        if len(self._outline.sections) < 2:
            raise UserError(
                f"{pack.name} is a single block of text, so it has no sections to tell apart. "
                "`embedeval measure` gives the effect of the whole."
            )
        self._trim_attempts = (ceil(2 * attempts / 3),) * 2
        rows = balanced_rows(len(self._outline.sections))
        variants = [(self._variant(row > 0), self._variant(row < 0)) for row in rows]
        asked: list[int] = []
        self.trials: list[Trial] = []
        for case in cases:
            own = rows_for(case.id, len(cases), len(rows), PAIRS_AN_ATTEMPT * attempts)
            asked += own
            # Counted by text: two variants that read the same must not share one answer.
            seen: Counter[str] = Counter()
            for variant in (variant for row in own for variant in variants[row]):
                seen[text := variant.text.strip() if variant else ""] += 1
                self.trials.append(
                    Trial(pack=variant, case=case, attempt=seen[text], series=SERIES)
                )
        self._signs = rows[asked]

    def most_follow_ups(self) -> list[Trial]:
        """As many trials as the test of a trimmed pack takes, for the plan."""
        attempts = (sum(self._trim_attempts), 0)
        return Arms(self._pack, None).trials(self._cases, attempts, "planned")

    def run(self, sample: Sampler, model: str) -> Attribution:
        results = sample(self.trials)
        sections = list(self._findings(results))
        kept = [section.kept for section in sections]
        trimmed, trim = self._variant(kept), None
        # The answers that are still missing could choose another trim, whose test is paid again.
        if trimmed and not all(kept) and "error" not in results["outcome"]:
            arms = Arms(self._pack, trimmed)
            tested = arms.ask(sample, self._cases, self._trim_attempts, arms.series("trim"))
            trim, results = self._judge_trim(trimmed, tested), pl.concat([results, *tested])
        errors = results.filter(outcome="error").height
        return Attribution(
            model=model,
            pack_name=self._pack.name,
            pack_hash=self._pack.hash,
            tokens=self._pack.tokens,
            complete=not errors,
            summary="Simulated: " * (model == MOCK) + _summary(sections),
            cases=len(self._cases),
            answers=results.height - errors,
            errors=errors,
            ungraded=results.filter(outcome="ungraded").height,
            text_checked=sum(case.text_checked for case in self._cases),
            sections=tuple(sections),
            trim=trim,
        )

    def _variant(self, kept: Iterable[bool]) -> Pack | None:
        text = self._outline.text(kept)
        return Pack(name=f"a variant of {self._pack.name}", text=text) if text else None

    def _findings(self, results: pl.DataFrame) -> Iterator[SectionFinding]:
        sections = self._outline.sections
        effects = section_effects(self._signs, results, len(sections))
        built = results["case_id"].is_in(built_cases(results))
        signs = self._signs[built.to_numpy()[::2]]
        judged = {
            rule: judged_by_rule(results.filter(built), kept) for rule, kept in self._rules.items()
        }
        broken = {rule: rows for rule, rows in judged.items() if "fail" in rows["outcome"]}
        by_rule = {
            rule: section_effects(signs, rows, len(sections) * len(broken))
            for rule, rows in broken.items()
        }
        for place, (section, effect) in enumerate(zip(sections, effects, strict=True)):
            on_rules = {rule: found[place] for rule, found in by_rule.items()}
            yield SectionFinding(
                title=section.title,
                lines=(section.lines.start + 1, section.lines.stop),
                tokens=section.tokens,
                effect=effect,
                upholds=tuple(rule for rule, e in on_rules.items() if e.verdict == "better"),
                kept=_may_help(effect) or any(e.ci and e.ci[0] > 0 for e in on_rules.values()),
            )

    def _judge_trim(self, trimmed: Pack, arms: tuple[pl.DataFrame, pl.DataFrame]) -> Trim:
        change = _change(*arms)
        by_rule = {
            rule: _change(*(judged_by_rule(arm, kept) for arm in arms))
            for rule, kept in self._rules.items()
        }
        weakened = tuple(rule for rule, found in by_rule.items() if found.ci and found.ci[1] < 0)
        answered = not any("error" in arm["outcome"] for arm in arms)
        # Answers that go missing in both arms alike would otherwise read as "no difference".
        graded = answered and 2 * change.n >= len(self._cases)
        advice: Advice = "not shown safe"
        if change.verdict == "worse" or weakened:
            advice = "worse"
        elif graded and change.reach and change.reach[0] >= -EQUIVALENCE_MARGIN:
            advice = "recommended"
        return Trim(
            text=trimmed.text,
            tokens=trimmed.tokens,
            change=change,
            weakened_rules=weakened,
            advice=advice,
        )


def _change(before: pl.DataFrame, after: pl.DataFrame) -> Difference:
    return difference(count_cases(before), count_cases(after))


def _may_help(effect: Difference) -> bool:
    """By its estimate under the kindest reading of the doubtful answers."""
    if effect.value is None or effect.ci is None or effect.reach is None:
        return True
    kindest = effect.value + effect.reach[1] - effect.ci[1]
    return effect.verdict != "worse" and kindest >= WORTH_KEEPING


def _summary(sections: Sequence[SectionFinding]) -> str:
    def named(verdict: str) -> str:
        shown = (s for s in sections if s.effect.verdict == verdict)
        return some_of([f'"{s.title}" {with_interval(s.effect)}' for s in shown], 3)

    claims = [f"Shown to {verb}: {named(v)}." for v, verb in _VERBS.items() if named(v)]
    return " ".join(claims) or (
        f"None of the {counted(len(sections), 'section')} is shown to move the pass rate."
    )
