"""The effects of many sections at once, from variants that are asked in mirrored pairs.

A pair is one case under some sections, and under all the others. The case's own difficulty
cancels in the difference, and every pair tells something about every section.
"""

import random
from math import ceil
from statistics import NormalDist

import numpy as np
import polars as pl
from numpy.typing import NDArray

from embedeval_dagster.analysis.differences import (
    AS_GRADED,
    FAILED,
    ON_PACK_NAME,
    OTHER_READINGS,
    PASSED,
    Difference,
    Reading,
    weigh_readings,
)
from embedeval_dagster.analysis.intervals import ALPHA, Estimate

Signs = NDArray[np.float64]

# A small suite gets whole sets of rows, until each row is asked this often.
FEWEST_PAIRS_A_ROW = 4
# Pairs beyond the number of sections, below which the noise cannot be judged.
FEWEST_SPARE_PAIRS = 8


def balanced_rows(sections: int) -> Signs:
    """Rows of a Hadamard matrix: +1 keeps a section, and any two agree in half of the rows."""
    size = 1 << (sections - 1).bit_length()
    signs = [[(-1) ** (row & one).bit_count() for one in range(sections)] for row in range(size)]
    return np.array(signs, dtype=float)


def rows_for(case_id: str, cases: int, rows: int, pairs: int) -> list[int]:
    """Drawn for each case alone, so that a new case or more attempts keep the stored answers."""
    if cases * pairs < 2 * FEWEST_PAIRS_A_ROW * rows:
        pairs = rows * max(ceil(pairs / rows), ceil(FEWEST_PAIRS_A_ROW / cases))
    dice = random.Random(case_id)
    sets = (sorted(range(rows), key=lambda _: dice.random()) for _ in range(ceil(pairs / rows)))
    return [row for shuffled in sets for row in shuffled][:pairs]


def section_effects(signs: Signs, results: pl.DataFrame, looks: int) -> list[Difference]:
    """`results` has two rows for each of `signs`: the variant's, and then its mirror's.

    The intervals are plain 95% ones. Verdicts allow for `looks` effects, and must hold however
    the doubtful answers are counted.
    """
    graded = _scores(results, AS_GRADED)
    plain, strict = _fit(signs, graded, 1), _fit(signs, graded, looks)
    if not plain:
        few = Difference(verdict="inconclusive", reason="too few answers were graded")
        return [few] * signs.shape[1]
    fits = {AS_GRADED: (plain, strict)} | {
        reading: (_fit(signs, scores, 1), _fit(signs, scores, looks))
        for reading in OTHER_READINGS
        if not np.array_equal(scores := _scores(results, reading), graded, equal_nan=True)
    }
    by_chance = f"one effect in {looks} could look so by chance"
    return [
        weigh_readings(
            {reading: (fit[0][place], fit[1][place]) for reading, fit in fits.items()},
            results["case_id"].n_unique(),
            by_chance if estimate.verdict in ("better", "worse") else None,
        )
        for place, estimate in enumerate(plain)
    ]


def _scores(results: pl.DataFrame, reading: Reading) -> NDArray[np.float64]:
    missing = {"left out": np.nan, "passes": 1.0, "failures": 0.0}[reading.missing]
    passed = PASSED | (ON_PACK_NAME & reading.pack_names_pass)
    score = pl.when(passed).then(1.0).when(FAILED).then(0.0).otherwise(missing)
    return results.select(score).to_series().to_numpy()


def _fit(signs: Signs, scores: NDArray[np.float64], looks: int) -> list[Estimate]:
    """Least squares on the pairs with two scores. Empty if those cannot part the sections."""
    differences = scores[::2] - scores[1::2]
    whole = ~np.isnan(differences)
    signs, differences = signs[whole], differences[whole]
    pairs, sections = signs.shape
    if pairs < sections + FEWEST_SPARE_PAIRS or np.linalg.matrix_rank(signs) < sections:
        return []
    inverse = np.linalg.inv(signs.T @ signs)
    effects = inverse @ (signs.T @ differences)
    residuals = differences - signs @ effects
    z = NormalDist().inv_cdf(1 - ALPHA / 2 / looks)
    # As in `Contrast`, z² unseen flips keep answers that all agree from reading as certainty.
    variance = (residuals @ residuals + z**2) / (pairs - sections)
    half_widths = z * np.sqrt(variance * inverse.diagonal())
    return [
        Estimate(round(value, 9), max(value - half, -1), min(value + half, 1))
        for value, half in zip(effects.tolist(), half_widths.tolist(), strict=True)
    ]
