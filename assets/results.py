"""The three arms. They are one step, so that they share one call queue and are interleaved."""

import time
from collections.abc import Iterator

import dagster as dg
from duckdb import DuckDBPyConnection

from embedeval_dagster.evaluation.budget import Budget
from embedeval_dagster.evaluation.conditions import DEFAULT_ATTEMPTS
from embedeval_dagster.evaluation.evaluate import OnProgress, evaluate
from embedeval_dagster.evaluation.trials import arm_trials
from embedeval_dagster.packs.model import EXPERT, Pack
from embedeval_dagster.results import RESULT_SCHEMA, Arm
from embedeval_dagster.store.measurements import save_results
from embedeval_dagster.store.packs import read_pack

from .instance import plain_interrupts
from .metadata import preview, table_metadata
from .packs import context_pack, expert_pack
from .partitions import PARTITIONS
from .resources import Project, Tables
from .sources import case_suite

RESULT_ASSETS: dict[Arm, str] = {
    "bare": "bare_results",
    "team": "run_results",
    "expert": "expert_results",
}
PREVIEW_COLUMNS = ("case_id", "attempt", "outcome", "factor", "detail")
PROGRESS_SECONDS = 5


def _spec(arm: Arm, under: str, *packs: dg.AssetsDefinition) -> dg.AssetSpec:
    return dg.AssetSpec(
        RESULT_ASSETS[arm],
        deps=[case_suite, *packs],
        description=f"Every attempt at every case {under}, compiled, run and judged.",
        metadata=table_metadata(RESULT_SCHEMA, "results"),
        kinds={"duckdb"},
        skippable=True,
    )


@dg.multi_asset(
    specs=[
        _spec("bare", "with no pack"),
        _spec("team", "under the team's pack", context_pack),
        _spec("expert", "under the expert pack", expert_pack),
    ],
    partitions_def=PARTITIONS,
    can_subset=True,
)
def arm_results(
    context: dg.AssetExecutionContext,
    project: Project,
    progress_bar: dg.ResourceParam[OnProgress | None],
    budget: dg.ResourceParam[Budget | None],
) -> Iterator[dg.MaterializeResult[None]]:
    tables = project.tables(context)
    selected = {key.path[-1] for key in context.selected_asset_keys}
    with tables.open() as connection:
        packs = {
            asset: _pack_of(arm, tables, connection)
            for arm, asset in RESULT_ASSETS.items()
            if asset in selected
        }
    trials = {
        asset: arm_trials([pack], project.cases(), tables.settings, DEFAULT_ATTEMPTS)
        for asset, pack in packs.items()
    }
    queue = [trial for arm in trials.values() for trial in arm]
    with plain_interrupts():
        results = evaluate(queue, tables.settings, progress_reporter(context, progress_bar), budget)

    frames, versions = {}, {}
    with tables.open() as connection:
        for asset, arm in trials.items():
            frames[asset], results = results.head(len(arm)), results.slice(len(arm))
            versions[asset] = save_results(connection, frames[asset])
            tables.publish(connection, asset, versions[asset])
    for asset, frame in frames.items():
        outcomes = dict(frame["outcome"].value_counts().rows())
        yield dg.MaterializeResult(
            asset_key=asset,
            data_version=dg.DataVersion(versions[asset]),
            metadata={
                **{name: outcomes.get(name, 0) for name in ("pass", "fail", "ungraded", "error")},
                "result_set": versions[asset],
                **preview(frame.select(PREVIEW_COLUMNS)),
            },
        )


def _pack_of(arm: Arm, tables: Tables, connection: DuckDBPyConnection) -> Pack | None:
    if arm == "bare":
        return None
    if arm == "team":
        return tables.team_pack(connection)
    pack = read_pack(connection, tables.version(connection, "expert_pack"), EXPERT)
    if pack is None:
        raise dg.Failure("The expert pack's text is gone from the store. Materialize expert_pack.")
    return pack


def progress_reporter(
    context: dg.AssetExecutionContext, progress_bar: OnProgress | None
) -> OnProgress:
    """Each line in the run's log is a database write, so they come seconds apart."""
    reported_at = time.monotonic()

    def on_progress(done: int, total: int) -> None:
        nonlocal reported_at
        if progress_bar:
            progress_bar(done, total)
        if done in (0, total) or time.monotonic() - reported_at > PROGRESS_SECONDS:
            context.log.info(f"{done:,} of {total:,} attempts are answered and graded.")
            reported_at = time.monotonic()

    return on_progress
