"""What `run` prints about one arm."""

import polars as pl

from embedeval_dagster.evaluation.plan import dollars


def arm_summary(results: pl.DataFrame, model: str) -> str:
    outcomes = results["outcome"].to_list()
    passed = outcomes.count("pass")
    graded = passed + outcomes.count("fail")
    rate = f" ({passed / graded:.0%})" if graded else ""
    answered = results.filter(pl.col("outcome") != "error")
    tokens = (
        f"{results['input_tokens'].sum():,} in ({results['cached_tokens'].sum():,} cached), "
        f"{results['output_tokens'].sum():,} out"
        if results["input_tokens"].sum()
        else "not reported"
    )
    costs = answered["cost_usd"]
    return (
        f"{'mock (simulated)' if model == 'mock' else model}: "
        f"{passed:,} of {graded:,} graded answers passed{rate}.\n"
        f"Errors: {outcomes.count('error'):,}. Ungraded: {outcomes.count('ungraded'):,}. "
        f"Truncated: {results['truncated'].sum():,}.\n"
        f"Tokens: {tokens}. "
        f"Cost: {'unknown' if costs.has_nulls() else dollars(float(costs.sum()))}."
    )
