"""The team's pack, the expert pack, and what must hold for the expert pack."""

from collections.abc import Iterator

import dagster as dg

from embedeval_dagster.packs import expert, expert_checks
from embedeval_dagster.packs.factors import load_factors
from embedeval_dagster.packs.model import EXPERT
from embedeval_dagster.store.packs import read_pack, save_pack

from .metadata import PACK_SCHEMA, pack_identity, pack_preview, table_metadata
from .partitions import PARTITIONS
from .resources import Project, Store
from .sources import failure_factors


@dg.asset(
    partitions_def=PARTITIONS,
    kinds={"duckdb"},
    metadata=table_metadata(PACK_SCHEMA, "packs"),
)
def context_pack(context: dg.AssetExecutionContext, project: Project) -> dg.MaterializeResult[None]:
    """The team's context file as its coding agent loads it, imports and rules included."""
    tables = project.tables(context)
    with tables.open() as connection:
        pack = tables.team_pack(connection)
    return dg.MaterializeResult(
        data_version=dg.DataVersion(pack.hash),
        metadata={**pack_identity(pack.name, pack.commit), **pack_preview(pack)},
    )


@dg.asset(
    deps=[failure_factors],
    partitions_def=PARTITIONS,
    kinds={"duckdb"},
    metadata=table_metadata(PACK_SCHEMA, "packs"),
)
def expert_pack(context: dg.AssetExecutionContext, project: Project) -> dg.MaterializeResult[None]:
    """The pack that is built from the failure factors' principles."""
    tables, pack = project.tables(context), expert.expert_pack(project.settings)
    with tables.open() as connection:
        save_pack(connection, pack)
        tables.publish(connection, "expert_pack", pack.hash)
    return dg.MaterializeResult(data_version=dg.DataVersion(pack.hash), metadata=pack_preview(pack))


_CHECKS = {
    "covers_high_factors": "Every High factor's principle is in the pack.",
    "within_token_budget": (
        f"The pack has {expert.TARGET_TOKENS:,} ± {expert.TOKEN_TOLERANCE} tokens."
    ),
    "no_api_names": "The pack names no API, so it gives no answer away.",
    "in_step_with_factors": "The pack last built, and any expert.md, match today's factors.",
}


@dg.multi_asset_check(
    specs=[
        dg.AssetCheckSpec(name, asset=expert_pack, description=d) for name, d in _CHECKS.items()
    ],
    can_subset=True,
)
def expert_pack_checks(
    context: dg.AssetCheckExecutionContext, project: Project
) -> Iterator[dg.AssetCheckResult]:
    path = expert.factors_path(project.settings)
    factors = load_factors(path)
    text = _last_built(context.instance, project)
    drifted = ["expert_pack"] * (text != expert.build_expert_text(factors))
    if (path.parent / expert.PACK_FILE).exists():
        drifted += expert.stale_files(factors, path.parent)
    excess = expert_checks.tokens_outside_budget(text)
    offenders = {
        "covers_high_factors": expert_checks.uncovered_high_factors(factors, text),
        "within_token_budget": [f"{excess:+,} tokens"] * bool(excess),
        "no_api_names": expert_checks.api_names(text),
        "in_step_with_factors": drifted,
    }
    for name in sorted(key.name for key in context.selected_asset_check_keys):
        yield dg.AssetCheckResult(
            check_name=name,
            passed=not offenders[name],
            metadata={"offenders": dg.MetadataValue.json(offenders[name])},
        )


def _last_built(instance: dg.DagsterInstance, project: Project) -> str:
    event = instance.get_latest_materialization_event(expert_pack.key)
    if event and event.asset_materialization:
        pack_hash = str(event.asset_materialization.metadata["hash"].value)
        with Store.of(project.settings).get_connection() as connection:
            if pack := read_pack(connection, pack_hash, EXPERT):
                return pack.text
    raise dg.Failure("There is no expert pack to check. Materialize expert_pack.")
