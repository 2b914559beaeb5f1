"""What each arm asked for, cost and lost."""

from collections.abc import Mapping

import polars as pl

from embedeval_dagster.analysis.differences import (
    ON_PACK_NAME,
    PASSED,
    Counts,
    pair_cases,
    pass_rate,
)
from embedeval_dagster.analysis.records import RunSummary
from embedeval_dagster.providers.mock import short_label
from embedeval_dagster.results import Arm
from embedeval_dagster.settings import MOCK

_ANSWERED = pl.col("outcome") != "error"
_COST = pl.col("cost_usd")


def summarize_runs(
    arms: Mapping[Arm, pl.DataFrame], counts: Mapping[Arm, Counts], names: Mapping[Arm, str]
) -> list[RunSummary]:
    sizes = {arm: _prompt_sizes(results) for arm, results in arms.items()}
    bare, bare_sizes = counts.get("bare", {}), sizes.get("bare", {})
    runs = []
    for arm, results in arms.items():
        shared = pair_cases(bare, counts[arm]).keys() & bare_sizes.keys() & sizes[arm].keys()
        bare_size = sum(bare_sizes[case] for case in shared)
        size = sum(sizes[arm][case] for case in shared)
        runs.append(
            RunSummary(
                label=arm,
                pack_name=names.get(arm),
                n_cases=len(counts[arm]),
                pass_rate=pass_rate(counts[arm].values()),
                input_vs_bare=size / bare_size - 1 if shared and arm != "bare" else None,
                reported_models=sorted(set(results["reported_model"].drop_nulls())),
                **_totals(results),
            )
        )
    return runs


def is_simulated(*arms: pl.DataFrame) -> bool:
    """Mock's answers stay simulated when they are exported and replayed."""
    return any(MOCK in arm["model"] or short_label(MOCK) in arm["reported_model"] for arm in arms)


def _totals(results: pl.DataFrame) -> dict[str, object]:
    return results.select(
        pl.col("input_tokens", "cached_tokens", "output_tokens").sum(),
        pack_hash=pl.col("pack_hash").first(),
        model=pl.col("model").first().fill_null(""),
        max_attempts=pl.col("attempt").max().fill_null(0),
        last_attempt_only=(pl.col("text_checked") & PASSED & (pl.col("code") == "")).any()
        | (pl.col("attempt").min().over("case_id") > 1).any(),
        # A sum over some of the answers would pass for the whole cost.
        cost_usd=pl.when(~(_ANSWERED & _COST.is_null()).any()).then(_COST.sum()),
        answers=_ANSWERED.sum(),
        errors=(~_ANSWERED).sum(),
        ungraded=(pl.col("outcome") == "ungraded").sum(),
        truncated=pl.col("truncated").sum(),
        pack_name_failures=ON_PACK_NAME.sum(),
        first_answered_at=pl.col("answered_at").filter(_ANSWERED).min(),
        last_answered_at=pl.col("answered_at").filter(_ANSWERED).max(),
    ).row(0, named=True)


def _prompt_sizes(results: pl.DataFrame) -> dict[str, float]:
    """Input tokens per attempt, so that more cases or attempts do not read as a longer prompt."""
    # The one row that upstream keeps carries the tokens of all its attempts.
    attempts = pl.col("attempt").max() - (~_ANSWERED).sum()
    sizes = results.group_by("case_id").agg(
        pl.col("input_tokens").filter(_ANSWERED).sum(), attempts
    )
    return {case: tokens / asked for case, tokens, asked in sizes.rows() if tokens and asked}
