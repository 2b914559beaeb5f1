"""Everything that Dagster loads. It needs no key, no settings and no store to do so."""

import dagster as dg

from .attribution import explain_job, section_attribution
from .automation import context_pack_sensor, git_sensor, input_sensor, weekly_refresh
from .comparison import case_effects, comparison_report
from .jobs import drift_job, evaluate_job, measure_job, pack_job
from .packs import context_pack, expert_pack, expert_pack_checks
from .resources import Project
from .results import arm_results
from .sources import inputs

defs = dg.Definitions(
    assets=[
        inputs,
        context_pack,
        expert_pack,
        arm_results,
        case_effects,
        comparison_report,
        section_attribution,
    ],
    asset_checks=[expert_pack_checks],
    jobs=[measure_job, pack_job, evaluate_job, drift_job, explain_job],
    sensors=[git_sensor, context_pack_sensor, input_sensor],
    schedules=[weekly_refresh],
    resources={
        "project": Project(),
        # The command line gives these: its progress bar, and caps that hold beyond the run.
        "progress_bar": dg.ResourceDefinition.none_resource(),
        "budget": dg.ResourceDefinition.none_resource(),
    },
    # The engine spreads calls and grading itself; a process for each step would only cost time.
    executor=dg.in_process_executor,
)
