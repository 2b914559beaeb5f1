"""From the arms' results to each case's effect, and the report."""

from collections.abc import Iterator

import dagster as dg
import polars as pl

from embedeval_dagster.analysis.comparison import Comparison, compare
from embedeval_dagster.analysis.history import new_measurement, previous_lift
from embedeval_dagster.analysis.wording import with_interval
from embedeval_dagster.reports.markdown import comparison_markdown
from embedeval_dagster.settings import Settings
from embedeval_dagster.store.measurements import (
    EFFECT_SCHEMA,
    Measurement,
    read_measurement,
    read_results,
    save_measurement,
)
from embedeval_dagster.store.packs import has_version, record_version

from .metadata import pack_identity, preview, table_metadata
from .partitions import PARTITIONS
from .resources import Project
from .results import RESULT_ASSETS

REPORT_SCHEMA = pl.Schema(
    {
        **dict.fromkeys(("id", "pack_name", "pack_hash", "pack_commit", "model"), pl.String()),
        "complete": pl.Boolean(),
        **dict.fromkeys(("lift", "lift_low", "lift_high", "gap", "cost_usd"), pl.Float64()),
        "report": pl.String(),
    }
)


@dg.asset(
    deps=list(RESULT_ASSETS.values()),
    partitions_def=PARTITIONS,
    kinds={"duckdb"},
    metadata=table_metadata(EFFECT_SCHEMA, "case_effects"),
)
def case_effects(context: dg.AssetExecutionContext, project: Project) -> dg.MaterializeResult[None]:
    """Each case's effect from bare to a pack: helpful, harmful, or none."""
    tables = project.tables(context)
    with tables.open() as connection:
        pack = tables.team_pack(connection)
        sets = {arm: tables.version(connection, asset) for arm, asset in RESULT_ASSETS.items()}
        arms = {arm: read_results(connection, key) for arm, key in sets.items()}
    comparison = compare(arms, tables.settings.rules, names={"team": pack.name, "expert": "expert"})
    inputs = tables.conditions.inputs(project.cases(), comparison.runs[-1].pack_hash)
    measurement, effects = new_measurement(comparison, pack, sets, tables.conditions, inputs)
    with tables.open() as connection:
        save_measurement(connection, measurement, effects)
        tables.publish(connection, "case_effects", measurement.id)
        # Materializing an old partition again must not make it the newest version.
        if not has_version(connection, pack):
            record_version(connection, pack)
    return dg.MaterializeResult(
        data_version=dg.DataVersion(measurement.id), metadata=preview(effects)
    )


@dg.asset(
    deps=[case_effects],
    partitions_def=PARTITIONS,
    kinds={"duckdb"},
    metadata=table_metadata(REPORT_SCHEMA, "measurements"),
    check_specs=[
        dg.AssetCheckSpec(
            "run_complete", asset="comparison_report", description="Every attempt got an answer."
        ),
        dg.AssetCheckSpec(
            "lift_not_worse",
            asset="comparison_report",
            description="The Lift is not below the previous commit's beyond noise.",
        ),
    ],
)
def comparison_report(
    context: dg.AssetExecutionContext, project: Project
) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
    """Lift and Gap by category, with intervals and a verdict."""
    tables = project.tables(context)
    with tables.open() as connection:
        measurement = read_measurement(connection, tables.version(connection, "case_effects"))
    comparison = Comparison.model_validate_json(measurement.report)
    numbers = {
        "lift_pp": _points(measurement.lift),
        "gap_pp": _points(measurement.gap),
        "cost_usd": measurement.cost_usd,
    }
    yield dg.MaterializeResult(
        data_version=dg.DataVersion(measurement.id),
        metadata={
            "verdict": comparison.summary,
            "report": dg.MetadataValue.md(comparison_markdown(comparison)),
            **pack_identity(measurement.pack_name, measurement.pack_commit),
            "selection": measurement.selection,
            "measurement": measurement.id,
            # An unknown number is left out, so that no plot shows it as 0.
            **{name: float(value) for name, value in numbers.items() if value is not None},
        },
    )
    yield _run_complete(comparison)
    yield _lift_not_worse(measurement, project.settings)


def _points(fraction: float | None) -> float | None:
    return None if fraction is None else round(100 * fraction, 1)


def _run_complete(comparison: Comparison) -> dg.AssetCheckResult:
    errors = {f"{run.label}_errors": run.errors for run in comparison.runs}
    return dg.AssetCheckResult(
        check_name="run_complete", passed=comparison.complete, metadata=errors
    )


def _lift_not_worse(measurement: Measurement, settings: Settings) -> dg.AssetCheckResult:
    previous = previous_lift(settings.home, measurement)
    if previous is None:
        return dg.AssetCheckResult(
            check_name="lift_not_worse",
            passed=True,
            description="No earlier version was measured on these cases with these settings.",
        )
    change = previous.change
    return dg.AssetCheckResult(
        check_name="lift_not_worse",
        passed=change.verdict != "worse",
        description=change.reason,
        metadata={
            "previous": previous.label,
            "change": with_interval(change),
            "verdict": change.verdict,
            "cases": change.n,
        },
    )
