"""A comparison as one HTML page that needs no network."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256
from importlib.resources import files
from itertools import groupby

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from embedeval_dagster.analysis import wording
from embedeval_dagster.analysis.diagnosis import Diagnosis, diagnose
from embedeval_dagster.analysis.differences import measured
from embedeval_dagster.analysis.records import Comparison, compared_arms
from embedeval_dagster.packs.factors import load_factors
from embedeval_dagster.reports import comparison as words
from embedeval_dagster.reports.charts import charts
from embedeval_dagster.reports.diagnosis import diagnosis_summary, leading
from embedeval_dagster.reports.document import printable
from embedeval_dagster.reports.page_extras import PageExtras
from embedeval_dagster.results import Arm

_ATTEMPT_FIELDS = (
    "attempt",
    "outcome",
    "failed_at_layer",
    "failed_checks",
    "factor",
    "detail",
    "pack_names",
    "truncated",
    "code",
)

# Case, then arm, then its attempts in order.
Answers = dict[str, dict[Arm, list[dict[str, object]]]]


def comparison_page(
    comparison: Comparison,
    arms: Mapping[Arm, pl.DataFrame] | None = None,
    extras: PageExtras | None = None,
) -> str:
    """With no `arms`, the page has neither answers nor factors."""
    arms, extras = arms or {}, extras or PageExtras()
    factors = load_factors(extras.factors)
    diagnosis: Diagnosis | None = None
    if {"team", "expert"} <= arms.keys() and comparison.overall.gap is not None:
        diagnosis = diagnose(arms, factors)
    answers = _answers(arms)
    drawn = charts(comparison, extras)
    scripts = [get_plotlyjs(), _asset("page.js")]
    cases = sorted(comparison.per_case, key=lambda case: case.category)
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("page.html").render(
        comparison=comparison,
        compared=compared_arms(comparison.arms),
        categories=[(name, list(own)) for name, own in groupby(cases, lambda c: c.category)],
        diagnosis=diagnosis,
        leading=leading,
        diagnosis_summary=diagnosis_summary,
        extras=extras,
        answers=answers,
        charts=drawn,
        data={"charts": drawn, "answers": answers, "factors": {f.id: f.name for f in factors}},
        wording=wording,
        words=words,
        style=_asset("page.css"),
        # Only these two scripts may run, whatever a pack or an answer holds.
        script_hashes=[b64encode(sha256(script.encode()).digest()).decode() for script in scripts],
    )
    tags = "".join(f"<script>{script}</script>\n" for script in scripts)
    return f"{printable(page)}\n{tags}</body>\n</html>\n"


def _answers(arms: Mapping[Arm, pl.DataFrame]) -> Answers:
    answers: Answers = defaultdict(lambda: defaultdict(list))
    for arm, results in arms.items():
        rows = measured(results).sort("attempt").select("case_id", *_ATTEMPT_FIELDS)
        for row in rows.iter_rows(named=True):
            answers[row.pop("case_id")][arm].append(row)
    return {case_id: dict(by_arm) for case_id, by_arm in answers.items()}


def _asset(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")
