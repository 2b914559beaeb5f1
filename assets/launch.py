"""What the command line asks of the code location."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import dagster as dg
from sqlalchemy.exc import DBAPIError

from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.budget import Budget
from embedeval_dagster.evaluation.evaluate import OnProgress
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.settings import Settings

from .attribution import explain_job, section_attribution
from .comparison import comparison_report
from .definitions import defs
from .instance import dagster_home, live_runs, open_instance
from .jobs import measure_job
from .registry import register
from .resources import FOLDER_VARIABLE, PACK_NAME_TAG, run_config

# The run's log is in the UI; the terminal gets the progress bar and the engine's warnings.
_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def measure(
    pack: Pack, settings: Settings, on_progress: OnProgress, budget: Budget | None = None
) -> str:
    """Materialize the pack's partition in this process, and return the measurement's id."""
    resources = {"progress_bar": on_progress, "budget": budget}
    result = _execute(measure_job.name, pack, settings, resources)
    [report] = result.asset_materializations_for_node(comparison_report.op.name)
    return str(report.metadata["measurement"].value)


def explain(pack: Pack, settings: Settings, on_progress: OnProgress, sections: int | None) -> None:
    """Materialize the pack's attribution, which is then in the store."""
    config = {section_attribution.op.name: {"config": {"sections": sections}}}
    _execute(explain_job.name, pack, settings, {"progress_bar": on_progress}, ops=config)


def prepare_instance(packs: list[Pack], settings: Settings) -> dict[str, str]:
    """Register the packs' partitions, and return the variables that Dagster's servers need."""
    with _instance(settings.home) as instance:
        live_runs(instance, settings.home)
        for pack in packs:
            register(instance, pack, settings)
    return {
        "DAGSTER_HOME": str(dagster_home(settings.home)),
        "DAGSTER_DISABLE_TELEMETRY": "1",
        FOLDER_VARIABLE: str(Path.cwd()),
    }


def _execute(
    job: str, pack: Pack, settings: Settings, resources: Mapping[str, object], **config: object
) -> dg.ExecuteInProcessResult:
    with _instance(settings.home) as instance, _warnings_on_stderr():
        partition = register(instance, pack, settings, newest=job == measure_job.name)
        try:
            return defs.resolve_job_def(job).execute_in_process(
                run_config=run_config(settings) | _QUIET | config,
                instance=instance,
                partition_key=partition.key,
                tags={PACK_NAME_TAG: pack.name},
                resources=resources,
            )
        except dg.DagsterExecutionInterruptedError as error:
            raise KeyboardInterrupt from error


@contextmanager
def _instance(home: Path) -> Iterator[dg.DagsterInstance]:
    try:
        with open_instance(home) as instance:
            yield instance
    except (DBAPIError, sqlite3.DatabaseError) as error:
        raise UserError(
            f"Dagster cannot use {dagster_home(home)}: {getattr(error, 'orig', error)}. Free some "
            "space, or move that folder away; answers and history are kept outside it."
        ) from error


@contextmanager
def _warnings_on_stderr() -> Iterator[None]:
    """Python prints a warning only while no handler takes it, and Dagster adds one for its log."""
    logger = logging.getLogger("embedeval_dagster")
    handler = logging.lastResort or logging.NullHandler()
    if not logger.hasHandlers():
        logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
