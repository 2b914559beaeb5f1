"""What `run` prints about one arm."""

import polars as pl

from embedeval_dagster.analysis.runs import is_simulated
from embedeval_dagster.analysis.wording import percent, text_checked_note
from embedeval_dagster.plurals import dollars
from embedeval_dagster.reports.document import printable


def arm_summary(results: pl.DataFrame, model: str) -> str:
    outcomes = results["outcome"].to_list()
    passed = outcomes.count("pass")
    graded = passed + outcomes.count("fail")
    rate = f" ({percent(passed / graded)})" if graded else ""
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
        f"{model}{' (simulated)' * is_simulated(results)}: "
        f"{passed:,} of {graded:,} graded answers passed{rate}.\n"
        f"Errors: {outcomes.count('error'):,}. Ungraded: {outcomes.count('ungraded'):,}. "
        f"Truncated: {results['truncated'].sum():,}.\n"
        f"Tokens: {tokens}. "
        f"Cost: {'unknown' if costs.has_nulls() else dollars(float(costs.sum()))}."
        + f"\n{text_checked_note(text_checked)}"
        * bool(text_checked)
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
