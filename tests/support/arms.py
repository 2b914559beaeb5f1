"""Result frames written by hand or drawn from known chances."""

import json
from datetime import UTC, datetime
from functools import cache

import numpy as np
import polars as pl

from embedeval_dagster.results import Result, results_frame

DAY = datetime(2026, 3, 1, tzinfo=UTC)

_LETTERS = {
    "P": {"outcome": "pass"},
    "F": {"outcome": "fail", "failed_at_layer": 3, "failed_checks": ("counts",), "factor": "D2"},
    "E": {"outcome": "error", "input_tokens": 0, "output_tokens": 0, "cost_usd": None},
    "U": {"outcome": "ungraded"},
    "N": {"outcome": "fail", "failed_at_layer": 1, "factor": "F1", "pack_names": ("acme.h",)},
    "T": {"outcome": "fail", "failed_at_layer": 0, "factor": "F7", "truncated": True},
}


def arm(cases, pack=None, **fields):
    """{"dma-001": "PPF"}: Pass, Fail, Error, Ungraded, a Name from the pack, or Truncated."""
    usual = {"pack_hash": pack, "model": "m", "case_hash": "h", "answered_at": DAY}
    usual |= {"input_tokens": 100, "output_tokens": 50, "cost_usd": 0.01}
    return results_frame(
        Result(
            **usual
            | {"case_id": case_id, "category": case_id.rsplit("-", 1)[0], "attempt": attempt}
            | _LETTERS[letter]
            | fields
        )
        for case_id, letters in cases.items()
        for attempt, letter in enumerate(letters, 1)
    )


def alike(count, letters, category="dma"):
    return {f"{category}-{number:03}": letters for number in range(count)}


def write_upstream_tracker(folder, entries, pack=None):
    """With only the fields that its oldest files have, and those that `entries` add."""
    usual = {"model": "m", "passed": True, "case_git_hash": "h", "tested_at": DAY.isoformat()}
    cases = {case_id: {"case_id": case_id} | usual | entry for case_id, entry in entries.items()}
    tracker = {"version": 1, "results": {"m": cases}} | (
        {"context_pack_hash": pack} if pack else {}
    )
    folder.mkdir(exist_ok=True)
    path = folder / "test_tracker.json"
    path.write_text(json.dumps(tracker, indent=2))
    return path


@cache
def _failing(cases, attempts, cases_per_factor):
    """Ten cases to a category. Neighbouring cases share the factor that they fail on."""
    ids = [f"group{number // 10:02}-{number:03}" for number in range(cases)]
    factors = [f"X{number // cases_per_factor}" for number in range(cases)]
    frame = arm(dict.fromkeys(ids, "F" * attempts))
    return frame.with_columns(factor=pl.Series(np.repeat(factors, attempts)))


def drawn_arm(rng, chances, attempts, pack=None, cases_per_factor=4):
    passed = rng.random(len(chances) * attempts) < np.repeat(chances, attempts)
    return _failing(len(chances), attempts, cases_per_factor).with_columns(
        outcome=pl.Series(["pass" if one else "fail" for one in passed]),
        pack_hash=pl.lit(pack, pl.String),
    )
