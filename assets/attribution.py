"""Each section's effect. It has calls of its own, so only a person ever starts it."""

from collections.abc import Iterator

import dagster as dg
import polars as pl
from pydantic import Field

from embedeval_dagster.analysis.attribution import Experiment
from embedeval_dagster.analysis.stored_attribution import attribution_key
from embedeval_dagster.evaluation.conditions import DEFAULT_ATTEMPTS
from embedeval_dagster.evaluation.evaluate import OnProgress, sampler
from embedeval_dagster.evaluation.trials import require_fresh_attempts
from embedeval_dagster.reports.attribution import attribution_blocks
from embedeval_dagster.reports.markdown import blocks_markdown
from embedeval_dagster.store.attributions import AttributionKey, save_attribution
from embedeval_dagster.text import content_hash

from .instance import plain_interrupts
from .jobs import evaluates
from .metadata import pack_identity, table_metadata
from .packs import context_pack
from .partitions import PARTITIONS
from .resources import Project
from .results import progress_reporter
from .sources import case_suite

JOB_NAME = "explain"
SCHEMA = pl.Schema(dict.fromkeys((*AttributionKey._fields, "report"), pl.String()))


class Splitting(dg.Config):
    sections: int | None = Field(
        default=None, ge=2, le=64, description="How many parts. By default, the headings decide."
    )


@dg.asset(
    deps=[context_pack, case_suite],
    partitions_def=PARTITIONS,
    kinds={"duckdb"},
    metadata=table_metadata(SCHEMA, "attributions"),
    output_required=False,
)
def section_attribution(
    context: dg.AssetExecutionContext,
    config: Splitting,
    project: Project,
    progress_bar: dg.ResourceParam[OnProgress | None],
) -> Iterator[dg.MaterializeResult[None]]:
    """Each section's effect and tokens, and a trimmed pack that is tested on fresh answers."""
    if context.job_name != JOB_NAME and evaluates(context.run):
        # "Materialize all" asks for a measurement, and this would nearly treble its price.
        context.log.info("Skipped, as it has calls of its own. Materialize it by itself.")
        return
    tables = project.tables(context)
    settings, model = tables.settings, tables.partition.model
    require_fresh_attempts(settings, "section_attribution")
    with tables.open() as connection:
        pack = tables.team_pack(connection)
    attempts = settings.attempts or DEFAULT_ATTEMPTS
    experiment = Experiment(pack, project.cases(), attempts, settings.rules, config.sections)
    with plain_interrupts():
        found = experiment.run(sampler(settings, progress_reporter(context, progress_bar)), model)
    report = found.model_dump_json()
    with tables.open() as connection:
        save_attribution(connection, attribution_key(pack, settings), report)
    yield dg.MaterializeResult(
        data_version=dg.DataVersion(content_hash(report)),
        metadata={
            "verdict": found.summary,
            "report": dg.MetadataValue.md(blocks_markdown(attribution_blocks(found))),
            "complete": found.complete,
            **pack_identity(pack.name, pack.commit),
        },
    )


explain_job = dg.define_asset_job(
    JOB_NAME, [section_attribution], description="Estimate each section's effect."
)
