"""Sensors and the weekly schedule. They call only the model that the settings name."""

from collections.abc import Iterator
from contextlib import suppress

import dagster as dg
from pydantic import BaseModel

from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.conditions import Conditions
from embedeval_dagster.packs import expert
from embedeval_dagster.packs.versions import (
    committed_pack,
    configured_packs,
    current_pack,
    watched_commit,
)
from embedeval_dagster.store.measurements import latest_measurement
from embedeval_dagster.store.packs import stored_pack

from .instance import live_runs
from .jobs import drift_job, evaluate_job, evaluates, measure_job, pack_job
from .packs import context_pack, expert_pack
from .partitions import PACKS, Partition
from .registry import register
from .resources import Project, run_config
from .sources import OBSERVERS, failure_factors

NO_MODEL = "No model is configured, so nothing is measured. Set `model` in embedeval.toml."
DATA_VERSION_TAG = "dagster/data_version"
EVENTS_PER_TICK = 100
RUNNING = dg.DefaultSensorStatus.RUNNING


class Watch(BaseModel):
    """The git sensor's cursor. Dagster never repeats a run key, so one would drop a revert."""

    # The commit, model and files of the last look, and what came of it.
    looked_at: tuple[str | None, ...] = ()
    outcome: str = ""
    # Each file's last partition.
    partitions: dict[str, str] = {}


@dg.sensor(job=pack_job, minimum_interval_seconds=10, default_status=RUNNING)
def git_sensor(context: dg.SensorEvaluationContext, project: Project) -> dg.SensorResult:
    """Materializes context_pack when a commit on the watched branch changes the resolved pack."""
    settings = project.settings
    if not settings.model:
        return dg.SensorResult(skip_reason=NO_MODEL)
    try:
        commit = watched_commit(settings)
    except UserError as error:
        return dg.SensorResult(skip_reason=str(error))
    watch = Watch.model_validate_json(context.cursor or "{}")
    looking_at = (commit, settings.model, *configured_packs(settings))
    if looking_at == watch.looked_at:
        return dg.SensorResult(skip_reason=watch.outcome)
    if any(run.job_name == pack_job.name for run in live_runs(context.instance, settings.home)):
        return dg.SensorResult(skip_reason="Waiting for the last commit's run, to keep the order.")

    requests, problems = [], []
    for spec in configured_packs(settings):
        try:
            pack = committed_pack(spec, settings, commit)
        except UserError as error:
            problems.append(str(error))
            continue
        key = Partition(pack.hash, settings.model).key
        if watch.partitions.get(pack.name) != key:
            register(context.instance, pack, settings, newest=True)
            watch.partitions[pack.name] = str(key)
            requests.append(dg.RunRequest(partition_key=key))
    watch.looked_at = looking_at
    watch.outcome = " ".join(problems) or f"No pack has a new version at {commit[:8]}."
    return dg.SensorResult(
        requests, skip_reason=None if requests else watch.outcome, cursor=watch.model_dump_json()
    )


# Not `asset_sensor`, which drops all events but the newest and cannot leave one for later.
@dg.sensor(job=evaluate_job, minimum_interval_seconds=5, default_status=RUNNING)
def context_pack_sensor(context: dg.SensorEvaluationContext, project: Project) -> dg.SensorResult:
    """Evaluates and compares each materialized context_pack in turn, unless that is done."""
    if not project.settings.model:
        return dg.SensorResult(skip_reason=NO_MODEL)
    instance, cursor = context.instance, context.cursor
    newer = dg.AssetRecordsFilter(context_pack.key, after_storage_id=int(cursor or 0))
    reason = "No new context_pack was materialized."
    for record in instance.fetch_materializations(newer, EVENTS_PER_TICK, ascending=True).records:
        partition = Partition.parse(str(record.partition_key))
        run = instance.get_run_by_id(record.run_id)
        if run is None or evaluates(run):
            # Even if it failed or was stopped: it may have chosen fewer cases, or a lower cap.
            reason = "The run that materialized context_pack evaluates it too."
        elif partition.model != project.settings.model:
            reason = f"{partition.model} is not the configured model. Materialize it by hand."
        elif any(map(evaluates, live_runs(instance, project.settings.home))):
            # One at a time, so the newest version is also the last to be reported.
            reason = "An evaluation is under way. This pack is looked at when it ends."
            break
        elif _is_done(partition, project):
            reason = f"Pack {partition.pack_hash} is measured, and nothing changed since."
        else:
            request = dg.RunRequest(partition_key=partition.key)
            return dg.SensorResult([request], cursor=str(record.storage_id))
        cursor = str(record.storage_id)
    return dg.SensorResult(skip_reason=reason, cursor=cursor)


def _is_done(partition: Partition, project: Project) -> bool:
    settings = project.settings
    pack = stored_pack(settings.home, partition.pack_hash)
    last = pack and latest_measurement(settings.home, partition.model, pack.name)
    if not (last and last.complete and last.pack_hash == partition.pack_hash):
        return False
    expert_hash = expert.expert_pack(settings).hash
    return last.inputs == Conditions(settings).inputs(project.cases(), expert_hash)


@dg.sensor(job=drift_job, minimum_interval_seconds=15, default_status=RUNNING)
def input_sensor(context: dg.SensorEvaluationContext, project: Project) -> dg.SensorResult:
    """Observes the factors and the cases, so that staleness and drift show. It calls no model."""
    instance, settings = context.instance, project.settings
    known = instance.get_dynamic_partitions(str(PACKS.name))
    # `dagster dev` has nobody else to register them. The git sensor reports a pack's problems.
    for spec in configured_packs(settings) if not known else ():
        with suppress(UserError):
            register(instance, current_pack(spec, settings), settings)
    if live_runs(instance, settings.home):
        return dg.SensorResult(skip_reason="A run is under way, and observes for itself.")

    changed = list(_changed_inputs(instance, project))
    drifted = failure_factors.key in [event.asset_key for event in changed]
    if drifted and instance.get_latest_materialization_event(expert_pack.key):
        return dg.SensorResult([dg.RunRequest()], asset_events=[*changed])
    reason = "Observed a change." if changed else "The factors and the cases are unchanged."
    return dg.SensorResult(skip_reason=reason, asset_events=[*changed])


def _changed_inputs(
    instance: dg.DagsterInstance, project: Project
) -> Iterator[dg.AssetObservation]:
    for key, observe in OBSERVERS.items():
        seen = observe(project)
        tags = {DATA_VERSION_TAG: seen.data_version.value if seen.data_version else ""}
        events = [r.asset_observation for r in instance.fetch_observations(key, 1).records]
        if not any(event and tags.items() <= event.tags.items() for event in events):
            yield dg.AssetObservation(key, metadata=seen.metadata, tags=tags)


@dg.schedule(
    job=measure_job,
    cron_schedule="0 6 * * 1",
    execution_timezone="UTC",
    default_status=dg.DefaultScheduleStatus.RUNNING,
)
def weekly_refresh(
    context: dg.ScheduleEvaluationContext, project: Project
) -> list[dg.RunRequest] | dg.SkipReason:
    """Rebuilds the expert pack and refreshes each current pack's comparison, within one cap."""
    settings = project.settings
    if not settings.model:
        return dg.SkipReason(NO_MODEL)
    keys, problems = set(), []
    for spec in configured_packs(settings):
        try:
            keys.add(register(context.instance, current_pack(spec, settings), settings).key)
        except UserError as error:
            context.log.warning(str(error))
            problems.append(str(error))
    if not keys:
        return dg.SkipReason(" ".join(problems))
    share = {
        "max_cost": settings.max_cost / len(keys),
        "max_calls": settings.max_calls // len(keys),
    }
    config = run_config(settings.model_copy(update=share))
    return [
        dg.RunRequest(run_key=key, partition_key=key, run_config=config) for key in sorted(keys)
    ]
