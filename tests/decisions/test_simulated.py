"""Short, seeded runs of what benchmarks/decisions.py measures at length."""

import pytest
from support import decisions
from support.error_rates import NOISE, means

pytestmark = pytest.mark.parametrize("noise", NOISE)


def test_the_gate_rarely_cries_wolf(noise):
    found = means(decisions.gate, 100, noise, "nothing changed")
    assert found["alarm"] <= 0.05 and found["calls"] <= 240


@pytest.mark.parametrize("edit", ["6 cases fall to 0", "spread 10 pp"])
def test_the_gate_catches_a_drop(noise, edit):
    found = means(decisions.gate, 100, noise, edit)
    assert found["alarm"] >= 0.9 and found["calls"] <= 240
    assert found["sound case confirmed"] <= 0.05


def test_a_fallen_case_is_confirmed(noise):
    found = means(decisions.confirm, 40, noise)
    assert found["confirmed"] >= 0.9 and found["another confirmed"] <= 0.05


def test_explain_finds_the_planted_sections_for_a_third_of_the_calls(noise):
    found = means(decisions.explain, 50, noise)
    assert found["both found"] >= 0.9 and found["another flagged"] <= 0.1
    assert found["covered"] >= 0.93 and found["calls"] <= 2000
    rival = means(decisions.leave_one_out, 50, noise, 3)
    # The next size of leave-one-out, four attempts, takes over three times the calls.
    assert rival["both found"] < found["both found"] and rival["calls"] * 4 / 3 > 3 * found["calls"]
