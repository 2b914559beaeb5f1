"""Time the jobs that no command runs, and idle ticks, as a daemon that has loaded them would.

python -m benchmarks.dagster_steps   (in a measured project; it prints seconds as JSON)
"""

import json
import time
from collections.abc import Callable
from functools import partial

import dagster as dg
from embedeval_dagster.assets import defs
from embedeval_dagster.assets.instance import open_instance
from embedeval_dagster.assets.registry import register

from embedeval_dagster.packs.versions import current_pack
from embedeval_dagster.settings import load_settings


def main() -> None:
    settings = load_settings()
    instance = open_instance(settings.home)
    key = register(instance, current_pack(None, settings), settings).key
    cursors: dict[str, str | None] = {}

    def job(name: str) -> None:
        definition = defs.resolve_job_def(name)
        partition = key if definition.partitions_def else None
        definition.execute_in_process(instance=instance, partition_key=partition)

    def tick(name: str) -> None:
        with dg.build_sensor_context(
            instance_ref=instance.get_ref(),
            cursor=cursors.get(name),
            definitions=defs,
            resources=defs.resources,
        ) as context:
            cursors[name] = defs.resolve_sensor_def(name).evaluate_tick(context).cursor

    def schedule() -> None:
        with dg.build_schedule_context(
            instance, resources=defs.resources, repository_def=defs.get_repository_def()
        ) as context:
            defs.resolve_schedule_def("weekly_refresh").evaluate_tick(context)

    steps: dict[str, Callable[[], None]] = {}
    for name in ("load_context_pack", "evaluate_pack", "check_expert_pack"):
        steps[f"job {name}"] = partial(job, name)
    for name in ("git_sensor", "context_pack_sensor", "input_sensor"):
        tick(name)  # The first one finds work.
        steps[f"idle tick of {name}"] = partial(tick, name)
    steps["tick of weekly_refresh"] = schedule

    seconds = {}
    for name, step in steps.items():
        started = time.monotonic()
        step()
        seconds[name] = time.monotonic() - started
    print(json.dumps(seconds))


if __name__ == "__main__":
    main()
