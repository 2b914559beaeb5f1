"""The statistics: an interval on a mean over fixed cases, and exact tests for a few.

docs/statistics.md gives the reasoning and the simulated error rates.
"""

from collections.abc import Iterable, Sequence
from math import comb, fsum, sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

import numpy as np

ALPHA = 0.05
EQUIVALENCE_MARGIN = 0.05

Conclusion = Literal["better", "worse", "equivalent", "inconclusive"]


class Tally(NamedTuple):
    """One case in one arm."""

    passes: int
    attempts: int

    @property
    def rate(self) -> float:
        return self.passes / self.attempts


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def verdict(self) -> Conclusion:
        if self.low > 0:
            return "better"
        if self.high < 0:
            return "worse"
        if self.low >= -EQUIVALENCE_MARGIN and self.high <= EQUIVALENCE_MARGIN:
            return "equivalent"
        return "inconclusive"


class Contrast:
    """The mean, over cases, of a signed sum of pass rates: signs (-1, 1) make a difference.

    The cases are fixed, so the only noise is between attempts at the same case.
    """

    def __init__(self, cases: Iterable[Sequence[Tally]], signs: Sequence[int] = (-1, 1)) -> None:
        values, unrepeated = [], []
        self._variance = self._steps = 0.0
        for tallies in cases:
            value = sum(sign * tally.rate for sign, tally in zip(signs, tallies, strict=True))
            values.append(value)
            fewest = min(tally.attempts for tally in tallies)
            self._steps += fewest**-2
            if fewest == 1:
                unrepeated.append(value)
            else:
                self._variance += sum(t.rate * (1 - t.rate) / (t.attempts - 1) for t in tallies)
        self._variance += _spread(unrepeated)
        self._total = fsum(values)
        self._bounds = (sum(s for s in signs if s < 0), sum(s for s in signs if s > 0))
        self.cases = len(values)

    def estimate(self, looks: int = 1) -> Estimate:
        """A 95% interval, which holds for `looks` such intervals at once. It needs a case."""
        z = NormalDist().inv_cdf(1 - ALPHA / 2 / looks)
        # Attempts that all agree do not prove that there is no noise. Allowing for z² unseen
        # flips gives Wilson's bound when none was seen, and fades once many were.
        unseen = z**2 * self._steps / self.cases
        half_width = z * sqrt(self._variance + unseen) / self.cases
        # Thirds that cancel leave a speck, which would print with a sign.
        value = self._total / self.cases if abs(self._total) > 1e-9 else 0.0
        lowest, highest = self._bounds
        return Estimate(value, max(value - half_width, lowest), min(value + half_width, highest))


def _spread(values: Sequence[float]) -> float:
    """One attempt shows no noise of its own; the spread between cases is an upper bound on it."""
    if len(values) < 2:
        return fsum(value**2 for value in values)
    mean = fsum(values) / len(values)
    return fsum((value - mean) ** 2 for value in values) * len(values) / (len(values) - 1)


def rise_p_value(cases: Iterable[tuple[Tally, Tally]]) -> float:
    """The chance of so many passes in the second arm, were each case's passes dealt at random.

    This is Fisher's one-sided test, stratified by case. scipy has only the form for one case,
    and importing it would double a command's start-up.
    """
    observed, chances = 0, np.ones(1)
    for before, after in cases:
        passes = before.passes + after.passes
        deals = comb(before.attempts + after.attempts, passes)
        dealt = range(max(0, passes - before.attempts), min(passes, after.attempts) + 1)
        own = [comb(after.attempts, k) * comb(before.attempts, passes - k) / deals for k in dealt]
        observed, chances = observed + after.passes - dealt.start, np.convolve(chances, own)
    return min(1.0, fsum(chances[observed:]))
