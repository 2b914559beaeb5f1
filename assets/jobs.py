"""The ways through the graph."""

import dagster as dg

from .comparison import case_effects, comparison_report
from .packs import context_pack, expert_pack, expert_pack_checks
from .results import arm_results
from .sources import inputs

# Named one by one, so that an asset added later is not paid for by every measurement.
_EVALUATION = dg.AssetSelection.assets(
    inputs, expert_pack, arm_results, case_effects, comparison_report
)
_PACK = dg.AssetSelection.assets(context_pack)

measure_job = dg.define_asset_job(
    "measure", _PACK | _EVALUATION, description="Observe the inputs and materialize everything."
)
pack_job = dg.define_asset_job(
    "load_context_pack", _PACK, description="Materialize the team's pack. It calls no model."
)
evaluate_job = dg.define_asset_job(
    "evaluate_pack", _EVALUATION, description="Ask, grade and compare, for a pack that is loaded."
)
drift_job = dg.define_asset_job(
    "check_expert_pack",
    dg.AssetSelection.checks(expert_pack_checks),
    description="Check the expert pack against today's factors. It calls no model.",
)


def evaluates(run: dg.DagsterRun) -> bool:
    """Whether the run was asked for any arm's results."""
    # A run of a whole job has no selection, or an empty one.
    if run.asset_selection or run.asset_check_selection:
        return not arm_results.keys.isdisjoint(run.asset_selection or ())
    return run.job_name not in (pack_job.name, drift_job.name)
