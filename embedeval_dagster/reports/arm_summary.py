"""What `run` prints about one arm."""

import polars as pl

from embedeval_dagster.evaluation.plan import dollars
from embedeval_dagster.plurals import counted
from embedeval_dagster.reports.document import printable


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
    text_checked = results.filter("text_checked")["case_id"].n_unique()
    return (
        f"{'mock (simulated)' if model == 'mock' else model}: "
        f"{passed:,} of {graded:,} graded answers passed{rate}.\n"
        f"Errors: {outcomes.count('error'):,}. Ungraded: {outcomes.count('ungraded'):,}. "
        f"Truncated: {results['truncated'].sum():,}.\n"
        f"Tokens: {tokens}. "
        f"Cost: {'unknown' if costs.has_nulls() else dollars(float(costs.sum()))}."
        + f"\n{counted(text_checked, 'text-checked case')}: patterns judged the answer and nothing "
        "was run." * bool(text_checked)
    )


def attempt_lines(results: pl.DataFrame) -> str:
    lines = []
    for row in results.iter_rows(named=True):
        line = f"{row['case_id']}, attempt {row['attempt']}: {row['outcome']}"
        if row["outcome"] == "fail":
            line += f" at layer {row['failed_at_layer']}: {', '.join(row['failed_checks'])}"
        lines.append(line + " (text-checked)" * row["text_checked"])
        lines += [f"  {detail}" for detail in row["detail"].splitlines()]
    return printable("\n".join(lines))
