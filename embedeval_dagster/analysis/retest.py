"""Fresh attempts on both arms, for the few cases that look as if they fell.

A case is a suspect because of the answers so far, so those answers are no evidence against it.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import polars as pl

from embedeval_dagster.analysis.differences import (
    AS_GRADED,
    Pair,
    Reading,
    count_cases,
    pair_cases,
    readings_in_doubt,
)
from embedeval_dagster.analysis.intervals import rise_p_value
from embedeval_dagster.cases.model import Case
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.results import MEASURED, Sampler, Trial

CLEAR_FALL = Fraction(1, 2)
# Attempts an arm by the end of each round, and the fall that keeps a case suspect after it.
ROUNDS = {3: Fraction(1, 3), 6: CLEAR_FALL, 12: CLEAR_FALL}
# The first round only clears cases: 3 of 3 against 0 of 3 happens by chance too often.
DECIDING_ROUNDS = len(ROUNDS) - 1


class Evidence(NamedTuple):
    """A fall's highest and lowest p-value, over all ways to count the doubtful answers."""

    weakest: float
    strongest: float

    @classmethod
    def of_fall(cls, pairs: Sequence[Pair]) -> "Evidence":
        found = [
            rise_p_value((after.tally(reading), before.tally(reading)) for before, after in pairs)
            for reading in (AS_GRADED, *readings_in_doubt(pairs))
        ]
        return cls(max(found), min(found))

    def one_of(self, tests: float) -> "Evidence":
        return Evidence(self.weakest * tests, self.strongest * tests)


class Arms(NamedTuple):
    """Two packs to compare. None is no pack."""

    before: Pack | None
    after: Pack | None

    def series(self, purpose: str) -> str:
        """Only this pair reads it, so the luck that let a pack through never judges the next."""
        return " ".join([purpose, *(pack.hash if pack else "bare" for pack in self)])

    def trials(
        self, cases: Sequence[Case], attempts: tuple[int, int], series: str = MEASURED
    ) -> list[Trial]:
        return [
            Trial(pack=pack, case=case, attempt=attempt, series=series)
            for pack, count in zip(self, attempts, strict=True)
            for case in cases
            for attempt in range(1, count + 1)
        ]

    def ask(
        self,
        sample: Sampler,
        cases: Sequence[Case],
        attempts: tuple[int, int],
        series: str = MEASURED,
    ) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Both arms in one call, stored attempts too, so that the engine can see drift."""
        results = sample(self.trials(cases, attempts, series))
        first = len(cases) * attempts[0]
        return results.head(first), results.slice(first)


class Retest:
    """Rounds of attempts, each for the suspects that the last one left open."""

    def __init__(self, arms: Arms, suspects: Sequence[Case], looks: int | None = None) -> None:
        """`looks` is the number of suspects in all, when other packs have some too."""
        self._arms, self._suspects = arms, suspects
        self._tests = DECIDING_ROUNDS * (looks or len(suspects))
        self._errors: dict[str, int] = {}
        self.pairs: dict[str, Pair] = {}
        # The suspects that fell again in their last round.
        self.fallen: set[str] = set()

    def rounds(self, sample: Sampler, alpha: float) -> Iterator[int]:
        """Yields the attempts an arm after each round, so that the caller can stop early."""
        waiting = self._suspects
        for attempts, least_fall in ROUNDS.items():
            if not waiting:
                return
            arms = self._arms.ask(sample, waiting, (attempts,) * 2, self._arms.series("retest"))
            latest = pair_cases(*map(count_cases, arms))
            failed = pl.concat(arms).filter(outcome="error")["case_id"].to_list()
            self._errors |= {case_id: failed.count(case_id) for case_id in latest}
            self.pairs |= latest
            self.fallen -= latest.keys()
            self.fallen |= {key for key, pair in latest.items() if fall(pair) >= least_fall}
            yield attempts
            still_open = self.fallen - self.confirmed(alpha)
            waiting = [case for case in waiting if case.id in still_open]

    @property
    def errors(self) -> int:
        return sum(self._errors.values())

    def evidence(self) -> dict[str, Evidence]:
        """For each case that fell again, allowing for all the suspects and rounds."""
        return {key: Evidence.of_fall([self.pairs[key]]).one_of(self._tests) for key in self.fallen}

    def confirmed(self, alpha: float) -> set[str]:
        return {key for key, found in self.evidence().items() if found.weakest <= alpha}


def fall(pair: Pair) -> Fraction:
    """With missing answers as failures, so that a case cannot clear itself by going ungraded."""
    before, after = (Fraction(*arm.tally(Reading("failures"))) for arm in pair)
    return before - after


def most_suspects(cases: int) -> int:
    """It bounds the cost. When more cases than this fall, the overall rate shows it."""
    return max(20, cases // 6)


def steepest(suspects: Mapping[str, Pair], cases: Sequence[Case]) -> list[Case]:
    found = [case for case in cases if case.id in suspects]
    return sorted(found, key=lambda case: -fall(suspects[case.id]))[: most_suspects(len(cases))]


def most_retests(arms: Arms, cases: Sequence[Case]) -> list[Trial]:
    """As many trials as retests can come to, for the plan. Their cases are not known yet."""
    suspects = cases[: most_suspects(len(cases))]
    return arms.trials(suspects, (max(ROUNDS),) * 2, "planned")
