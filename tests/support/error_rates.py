"""How often the analysis errs on simulated arms. Tests run it briefly, a benchmark at length."""

import numpy as np

from embedeval_dagster.analysis.comparison import compare
from embedeval_dagster.analysis.diagnosis import diagnose
from embedeval_dagster.packs.factors import Factor

from .arms import drawn_arm

# Beta distributions of per-case pass chances, fitted to repeated runs of two real models.
NOISE = {"noisy": (0.33, 0.25), "steady": (0.17, 0.08)}

_FACTORS = [Factor(id=f"X{n}", name="x", strength="High", principle="x") for n in range(30)]
_CLAIMS = ("better", "worse")


def means(trial, runs, *arguments):
    rng = np.random.default_rng(2026)
    found = [trial(rng, *arguments) for _ in range(runs)]
    return {name: float(np.mean([one[name] for one in found])) for name in found[0]}


def _compare(rng, attempts, bare, team, expert):
    chances = {"bare": bare, "team": team, "expert": expert}
    return compare({arm: drawn_arm(rng, p, attempts) for arm, p in chances.items()})


def no_difference(rng, noise, cases, attempts):
    """Three equal arms. Categories and cases count as flagged by either Lift or Gap."""
    chances = rng.beta(*NOISE[noise], cases)
    found = _compare(rng, attempts, chances, chances, chances)
    low, high = found.overall.lift_ci
    return {
        "covered": low <= 0 <= high,
        "false verdict": found.overall.lift_verdict in _CLAIMS,
        "any category": any(
            row.lift_verdict in _CLAIMS or row.gap_verdict in _CLAIMS for row in found.per_category
        ),
        "any case": any(c.confirmed("team") or c.confirmed("expert") for c in found.per_case),
        "half-width": (high - low) / 2,
    }


def real_difference(rng, noise, cases, attempts):
    """The team pack removes 30% of every case's failures; the expert's redraws half the cases."""
    bare = rng.beta(*NOISE[noise], cases)
    team = bare + 0.3 * (1 - bare)
    expert = np.where(rng.random(cases) < 0.5, rng.beta(*NOISE[noise], cases), team)
    found = _compare(rng, attempts, bare, team, expert)
    first = found.per_category[0]

    def covers(interval, differences):
        return interval[0] <= differences.mean() <= interval[1]

    return {
        "Lift covered": covers(found.overall.lift_ci, team - bare),
        "Gap covered": covers(found.overall.gap_ci, expert - team),
        "category covered": covers(first.lift_ci, (team - bare)[:10]),
    }


def fallen_category(rng, noise, attempts):
    """One of 12 categories falls from 90% to 30%, in every case or in six of its ten."""
    found = {}
    for name, before, after in (
        ("even fall flagged", [0.9] * 10, [0.3] * 10),
        ("uneven fall flagged", [1] * 9 + [0], [1] * 3 + [0] * 7),
    ):
        bare = rng.beta(*NOISE[noise], 120)
        team = bare.copy()
        bare[:10], team[:10] = before, after
        row = _compare(rng, attempts, bare, team, team).per_category[0]
        found[name] = row.lift_verdict == "worse"
    return found


def planted_factor(rng, noise, attempts):
    """Of 30 factors, one has 4 cases at 0.9 with the expert pack and 0.2 with the team's."""
    expert = rng.beta(*NOISE[noise], 120)
    team = expert.copy()
    planted = rng.integers(30)
    team[4 * planted : 4 * planted + 4], expert[4 * planted : 4 * planted + 4] = 0.2, 0.9
    arms = {"team": drawn_arm(rng, team, attempts), "expert": drawn_arm(rng, expert, attempts)}
    ranked = diagnose(arms, _FACTORS).factors
    confirmed = {found.factor for found in ranked if found.confirmed}
    return {
        "ranked first": bool(ranked) and ranked[0].factor == f"X{planted}",
        "confirmed": f"X{planted}" in confirmed,
        "another confirmed": bool(confirmed - {f"X{planted}"}),
    }
