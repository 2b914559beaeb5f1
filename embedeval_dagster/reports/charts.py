"""The data of the page's charts. page.js draws them with Plotly, in the reader's colour scheme."""

from collections.abc import Iterable
from html import escape

from embedeval_dagster.analysis.differences import Difference, difference
from embedeval_dagster.analysis.records import Comparison, RunSummary
from embedeval_dagster.analysis.wording import with_interval
from embedeval_dagster.plurals import counted
from embedeval_dagster.reports.comparison import broken_rules
from embedeval_dagster.reports.page_extras import PageExtras

LABEL_LENGTH = 36

Chart = dict[str, object]


def charts(comparison: Comparison, extras: PageExtras) -> dict[str, Chart]:
    """By the id of the element that holds each. A chart with no point is left out."""
    categories = (comparison.overall, *comparison.per_category)
    found: dict[str, Chart] = {
        quantity: _chart(
            "rows",
            [(f"{row.category} ({row.n_cases})", row.difference(quantity)) for row in categories],
        )
        for quantity in comparison.quantities
    }
    first = comparison.quantities[0]
    rules = broken_rules(comparison)
    found["rules"] = _chart("rows", [(rule.rule, rule.difference(first)) for rule in rules])
    found["sections"] = _chart(
        "rows", [(f"{s.title} ({counted(s.tokens, 'token')})", s.effect) for s in extras.sections]
    )
    found["history"] = _chart("series", [(point.label, point.lift) for point in extras.history])
    found["cost"] = _cost_chart(comparison)
    return {name: chart for name, chart in found.items() if chart}


def _chart(kind: str, rows: Iterable[tuple[str, Difference]]) -> Chart:
    points = [_point(label, found) for label, found in rows]
    return {"kind": kind, "points": points} if any(p["ci"] for p in points) else {}


def _point(label: str, found: Difference) -> dict[str, object]:
    half = LABEL_LENGTH // 2
    short = label if len(label) <= LABEL_LENGTH else f"{label[: half - 1]}…{label[-half:]}"
    reading = ", ".join(filter(None, [with_interval(found), found.verdict]))
    # Plotly reads tags in its labels.
    return {
        "label": escape(short, quote=False),
        "hover": f"{escape(label, quote=False)}<br>{reading}",
        "value": found.value,
        "ci": found.ci,
        "verdict": found.verdict or "inconclusive",
    }


def _cost_chart(comparison: Comparison) -> Chart:
    """Each pack's rise over bare, against what one of its answers costs."""
    runs = [run for run in comparison.runs if run.answers]
    priced = all(run.cost_usd for run in runs)

    def per_answer(run: RunSummary) -> float:
        spent = 100 * (run.cost_usd or 0) if priced else run.input_tokens + run.output_tokens
        return spent / run.answers

    # Upstream sums the cost of attempts that it does not keep.
    uncounted = any(run.last_attempt_only and run.max_attempts > 1 for run in runs)
    if len(runs) < 2 or uncounted or not all(map(per_answer, runs)):
        return {}
    bare = comparison.counts("bare")
    points = [
        _point(
            run.label,
            Difference(value=0.0)
            if run.label == "bare"
            else difference(bare, comparison.counts(run.label)),
        )
        | {"x": per_answer(run)}
        for run in runs
    ]
    axis = "US dollars per 100 answers" if priced else "Tokens per answer (no price is known)"
    return {"kind": "cost", "points": points, "axis": axis}
