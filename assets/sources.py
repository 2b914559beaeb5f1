"""The two inputs that people edit by hand. Their data versions are hashes of their content."""

import warnings
from collections.abc import Iterator

import dagster as dg
import polars as pl

from embedeval_dagster.evaluation.conditions import selection_of, suite_version
from embedeval_dagster.packs.expert import factors_path
from embedeval_dagster.packs.factors import load_factors
from embedeval_dagster.text import content_hash

from .metadata import preview, table_metadata
from .resources import Project

FACTOR_SCHEMA = pl.Schema(dict.fromkeys(("id", "name", "strength", "principle"), pl.String()))
CASE_SCHEMA = pl.Schema(
    dict.fromkeys(("id", "category", "platform", "difficulty", "title"), pl.String())
)

failure_factors = dg.AssetSpec(
    "failure_factors",
    description="FAILURE-FACTORS.md: the bundled one, or the one that `factors` names.",
    metadata=table_metadata(FACTOR_SCHEMA),
)
case_suite = dg.AssetSpec(
    "case_suite",
    description="The firmware tasks, with the scenarios and the grader that judge answers.",
    metadata=table_metadata(CASE_SCHEMA),
)


def observe_factors(project: Project) -> dg.ObserveResult:
    path = factors_path(project.settings)
    factors = load_factors(path)
    rows = pl.DataFrame([f.model_dump(include=set(FACTOR_SCHEMA)) for f in factors], FACTOR_SCHEMA)
    return dg.ObserveResult(
        asset_key=failure_factors.key,
        data_version=dg.DataVersion(content_hash("".join(f.model_dump_json() for f in factors))),
        metadata={"file": dg.MetadataValue.path(path), **preview(rows)},
    )


def observe_cases(project: Project) -> dg.ObserveResult:
    cases = project.cases()
    rows = pl.DataFrame([case.model_dump(include=set(CASE_SCHEMA)) for case in cases], CASE_SCHEMA)
    return dg.ObserveResult(
        asset_key=case_suite.key,
        data_version=dg.DataVersion(suite_version(cases, project.settings)),
        metadata={"selection": selection_of(project.settings), **preview(rows)},
    )


OBSERVERS = {failure_factors.key: observe_factors, case_suite.key: observe_cases}


def _observe(context: dg.AssetExecutionContext, project: Project) -> Iterator[dg.ObserveResult]:
    for key in sorted(context.selected_asset_keys):
        yield OBSERVERS[key](project)


# Users can do nothing about the notice, and it would stand above every report.
with warnings.catch_warnings(action="ignore", category=dg.BetaWarning):
    inputs = dg.multi_observable_source_asset(
        name="inputs", specs=[failure_factors, case_suite], can_subset=True
    )(_observe)
