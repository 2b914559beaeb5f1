"""A short, seeded run of benchmarks/error_rates.py."""

from itertools import product
from statistics import mean

import pytest
from support import error_rates
from support.error_rates import NOISE, means

DESIGNS = list(product(NOISE, (10, 30, 120), (1, 3)))
RUNS = 60
# One design's 60 runs are too few to hold to the target, so the target is for their mean. A design
# that truly covers 95% of the time falls below this floor for under 1 seed in 1,000.
FLOOR = 50 / RUNS


def test_equal_arms_raise_few_alarms_with_narrow_intervals():
    found = {design: means(error_rates.no_difference, RUNS, *design) for design in DESIGNS}
    for alarm in ("false verdict", "any category", "any case"):
        assert mean(rates[alarm] for rates in found.values()) <= 0.05
        assert max(rates[alarm] for rates in found.values()) <= 1 - FLOOR
    assert all(found[noise, 120, 3]["half-width"] <= 0.05 for noise in NOISE)


def test_intervals_cover_a_real_difference():
    found = [means(error_rates.real_difference, RUNS, *design) for design in DESIGNS]
    for interval in found[0]:
        assert mean(rates[interval] for rates in found) >= 0.94
        assert min(rates[interval] for rates in found) >= FLOOR


@pytest.mark.parametrize("noise", NOISE)
def test_a_fallen_category_is_flagged(noise):
    assert min(means(error_rates.fallen_category, 40, noise, 3).values()) >= 0.8


@pytest.mark.parametrize("noise", NOISE)
def test_a_planted_factor_ranks_first(noise):
    found = means(error_rates.planted_factor, RUNS, noise, 3)
    assert found["ranked first"] >= 0.9
    assert found["another confirmed"] <= 0.05
