"""Paired differences between two arms, with the test for answers that went missing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

import polars as pl
from pydantic import BaseModel

from embedeval_dagster.analysis.intervals import (
    ALPHA,
    Conclusion,
    Contrast,
    Estimate,
    Tally,
    rise_p_value,
)
from embedeval_dagster.results import MEASURED

PASSED = pl.col("outcome") == "pass"
FAILED = pl.col("outcome") == "fail"
ON_PACK_NAME = FAILED & (pl.col("pack_names").list.len() > 0)


class Reading(NamedTuple):
    """One way to count the answers that are in doubt."""

    missing: Literal["left out", "passes", "failures"] = "left out"
    pack_names_pass: bool = False

    def __str__(self) -> str:
        parts = [f"missing answers count as {self.missing}"] * (self.missing != "left out")
        parts += ["builds that failed on a name from the pack count as passes"] * (
            self.pack_names_pass
        )
        return " and ".join(parts)


AS_GRADED = Reading()
OTHER_READINGS = (
    Reading("passes"),
    Reading("failures"),
    Reading("left out", True),
    Reading("passes", True),
    Reading("failures", True),
)


class CaseCounts(NamedTuple):
    """How one case's attempts ended in one arm."""

    category: str
    case_hash: str
    passes: int
    graded: int
    missing: int = 0
    on_pack_name: int = 0

    def tally(self, reading: Reading = AS_GRADED) -> Tally:
        passes = self.passes + self.on_pack_name * reading.pack_names_pass
        if reading.missing == "left out":
            return Tally(passes, self.graded)
        passes += self.missing * (reading.missing == "passes")
        return Tally(passes, self.graded + self.missing)

    @property
    def passed(self) -> bool | None:
        return 2 * self.passes > self.graded if self.graded else None


Counts = Mapping[str, CaseCounts]
Pair = tuple[CaseCounts, CaseCounts]


class Difference(BaseModel, frozen=True):
    """After minus before, on the `n` cases that both graded."""

    value: float | None = None
    ci: tuple[float, float] | None = None
    verdict: Conclusion | None = None
    n: int = 0
    # Why there is no value, or why the verdict is weaker than the interval suggests.
    reason: str | None = None
    # The interval's widest reach over all readings. Advice must hold throughout it.
    reach: tuple[float, float] | None = None


def measured(results: pl.DataFrame) -> pl.DataFrame:
    """Retests were drawn because of an earlier result, so they would bias a rate."""
    return results.filter(pl.col("series") == MEASURED)


def count_cases(results: pl.DataFrame) -> dict[str, CaseCounts]:
    """One arm's rows, of whatever series they are, counted by case."""
    counted = results.group_by("case_id").agg(
        pl.col("category", "case_hash").first(),
        passes=PASSED.sum(),
        graded=(PASSED | FAILED).sum(),
        missing=(~(PASSED | FAILED)).sum(),
        on_pack_name=ON_PACK_NAME.sum(),
    )
    return {row[0]: CaseCounts(*row[1:]) for row in sorted(counted.rows())}


def pass_rate(counts: Iterable[CaseCounts]) -> float | None:
    """Each case weighs the same, however many of its attempts were graded."""
    rates = [case.passes / case.graded for case in counts if case.graded]
    return sum(rates) / len(rates) if rates else None


def pair_cases(before: Counts, after: Counts) -> dict[str, Pair]:
    """The cases that both arms were asked, with the same content."""
    return {
        case_id: (case, after[case_id])
        for case_id, case in before.items()
        if case_id in after and after[case_id].case_hash == case.case_hash
    }


def difference(before: Counts, after: Counts, looks: int = 1) -> Difference:
    """The interval is a plain 95% one; the verdict allows for `looks` differences in all."""
    pairs = list(pair_cases(before, after).values())
    if not any(first.graded and second.graded for first, second in pairs):
        return Difference(verdict="inconclusive", reason=_why_unpaired(before, after, pairs))
    return judge_contrast(pairs, looks=looks)


def judge_contrast(
    cases: Sequence[Sequence[CaseCounts]], signs: Sequence[int] = (-1, 1), looks: int = 1
) -> Difference:
    """A difference among any number of arms. At least one case must be graded in all of them."""
    readings = (AS_GRADED, *readings_in_doubt(cases))
    contrasts = {reading: _contrast(cases, signs, reading) for reading in readings}
    return weigh_readings(
        {reading: (one.estimate(), one.estimate(looks)) for reading, one in contrasts.items()},
        contrasts[AS_GRADED].cases,
        by_chance=f"one difference in {looks} could look so by chance",
    )


def weigh_readings(
    estimates: Mapping[Reading, tuple[Estimate, Estimate]], cases: int, by_chance: str | None
) -> Difference:
    """Each reading has a plain estimate, and a strict one that allows for all the looks.

    The verdict is the strict one, and must hold under every reading.
    """
    plain, strict = estimates[AS_GRADED]
    verdict = strict.verdict
    reason = by_chance if verdict == "inconclusive" and plain.verdict != verdict else None
    for reading, (_, other) in estimates.items():
        if verdict not in ("inconclusive", other.verdict):
            verdict, reason = "inconclusive", f'"{verdict}" does not hold when {reading}'
    every = [estimate for estimate, _ in estimates.values()]
    return Difference(
        value=plain.value,
        ci=(plain.low, plain.high),
        verdict=verdict,
        n=cases,
        reason=reason,
        reach=(min(e.low for e in every), max(e.high for e in every)),
    )


def highest_plausible_rate(counts: Counts) -> float:
    """The top of the pass rate's interval, with every doubtful answer counted as a pass."""
    cases = [(case,) for case in counts.values()]
    return _contrast(cases, (1,), Reading("passes", True)).estimate().high


def lowest_plausible_rate(counts: Counts) -> float:
    """The bottom of that interval, with every missing answer counted as a failure."""
    cases = [(case,) for case in counts.values()]
    return _contrast(cases, (1,), Reading("failures")).estimate().low


def changed_beyond_noise(before: CaseCounts, after: CaseCounts, looks: int) -> bool:
    """Whether one case differs either way, as one of `looks` cases."""
    either_way = ([(before, after)], [(after, before)])
    return any(rose_beyond_noise(pair, 2 * looks) for pair in either_way)


def rose_beyond_noise(pairs: Sequence[Pair], looks: int) -> bool:
    """An exact test, which a few cases can pass where an interval is too blunt."""
    return all(
        rise_p_value((before.tally(reading), after.tally(reading)) for before, after in pairs)
        <= ALPHA / looks
        for reading in (AS_GRADED, *readings_in_doubt(pairs))
    )


def readings_in_doubt(cases: Sequence[Sequence[CaseCounts]]) -> list[Reading]:
    """The other readings that would change a count."""
    missing = any(arm.missing for case in cases for arm in case)
    names = any(arm.on_pack_name for case in cases for arm in case)
    return [
        reading
        for reading in OTHER_READINGS
        if (missing or reading.missing == "left out") and (names or not reading.pack_names_pass)
    ]


def _contrast(
    cases: Sequence[Sequence[CaseCounts]], signs: Sequence[int], reading: Reading
) -> Contrast:
    tallies = ([arm.tally(reading) for arm in case] for case in cases)
    return Contrast((case for case in tallies if all(arm.attempts for arm in case)), signs)


def _why_unpaired(before: Counts, after: Counts, pairs: Sequence[Pair]) -> str:
    if pairs:
        return "no case has a graded answer in both arms"
    if before.keys() & after.keys():
        return "every shared case changed between the two runs"
    return "the two arms share no case"
