from itertools import product
from math import comb, prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import fisher_exact

from embedeval_dagster.analysis.intervals import Contrast, Tally, rise_p_value
from embedeval_dagster.analysis.wording import percent, points

tallies = st.integers(1, 5).flatmap(lambda n: st.builds(Tally, st.integers(0, n), st.just(n)))
pairs = st.tuples(tallies, tallies)
quick = settings(max_examples=60, derandomize=True, deadline=None)


@quick
@given(pairs)
def test_one_case_gets_fishers_test(pair):
    table = [[tally.passes, tally.attempts - tally.passes] for tally in pair]
    tails = [fisher_exact(table, alternative=side).pvalue for side in ("less", "greater")]
    assert [rise_p_value([pair]), rise_p_value([pair[::-1]])] == pytest.approx(tails)


@quick
@given(st.lists(pairs, max_size=3))
def test_several_cases_match_dealing_the_passes_out_in_every_way(cases):
    deals = [
        [
            (k, comb(b.attempts, k) * comb(a.attempts, a.passes + b.passes - k))
            for k in range(a.passes + b.passes + 1)
        ]
        for a, b in cases
    ]
    ways = [(sum(k for k, _ in deal), prod(n for _, n in deal)) for deal in product(*deals)]
    seen = sum(after.passes for _, after in cases)
    as_many = sum(n for passes, n in ways if passes >= seen)
    assert rise_p_value(cases) == pytest.approx(as_many / sum(n for _, n in ways))


@quick
@given(st.lists(pairs, min_size=1, max_size=30))
def test_an_interval_has_width_mirrors_and_grows_with_the_looks(cases):
    found = Contrast(cases).estimate()
    assert -1 <= found.low <= found.value <= found.high <= 1
    assert found.low < found.high
    mirrored = Contrast([case[::-1] for case in cases]).estimate()
    assert (-mirrored.high, -mirrored.low) == pytest.approx((found.low, found.high))
    wider = Contrast(cases).estimate(looks=12)
    assert wider.low <= found.low and wider.high >= found.high


@pytest.mark.parametrize("attempts", [1, 2, 3])
@pytest.mark.parametrize("cases", [1, 5, 10, 30])
def test_coverage_is_exactly_computed_when_one_arm_always_fails(cases, attempts):
    """Rare passes are where an interval from the observed variance alone collapses."""
    asked = cases * attempts
    for chance in (0.01, 0.03, 0.06, 0.1):
        covered = 0
        for passes in range(asked + 1):
            spread = [len(range(case, passes, cases)) for case in range(cases)]
            found = Contrast([(Tally(0, attempts), Tally(k, attempts)) for k in spread]).estimate()
            if found.low <= chance <= found.high:
                covered += comb(asked, passes) * chance**passes * (1 - chance) ** (asked - passes)
        assert covered >= 0.95


def test_rounding_hides_neither_a_sign_nor_an_exception():
    assert [points(x) for x in (0, 0.002, -0.002, -0.125)] == ["0", "+0", "−0", "−12"]
    assert [percent(x) for x in (0, 0.001, 0.999, 1, None)] == ["0%", "1%", "99%", "100%", "–"]
