"""`measure --confirm`: which harmful cases fall again on fresh attempts."""

from collections.abc import Mapping, Sequence

from embedeval_dagster.analysis.comparison import mark_confirmed
from embedeval_dagster.analysis.differences import pair_cases
from embedeval_dagster.analysis.intervals import ALPHA
from embedeval_dagster.analysis.records import Comparison
from embedeval_dagster.analysis.retest import Arms, Retest, steepest
from embedeval_dagster.analysis.wording import some_of
from embedeval_dagster.cases.model import Case
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.plurals import counted
from embedeval_dagster.results import Arm, Sampler


def confirm_harm(
    comparison: Comparison, packs: Mapping[Arm, Pack], cases: Sequence[Case], sample: Sampler
) -> Comparison:
    """The comparison with its confirmed cases marked, and a note on each pack. No rate changes."""
    harmful = {
        arm: [c.case_id for c in comparison.per_case if c.effect(arm) == "harmful"] for arm in packs
    }
    suspects = {}
    for arm, case_ids in harmful.items():
        pairs = pair_cases(comparison.counts("bare"), comparison.counts(arm))
        settled = {case.case_id for case in comparison.per_case if case.confirmed(arm)}
        suspects[arm] = steepest({key: pairs[key] for key in case_ids if key not in settled}, cases)

    notes, errors = [], 0
    for arm, pack in packs.items():
        retest = Retest(Arms(None, pack), suspects[arm], sum(map(len, suspects.values())))
        list(retest.rounds(sample, ALPHA))
        comparison = mark_confirmed(comparison, arm, retest.confirmed(ALPHA))
        notes.append(_note(arm, len(harmful[arm]), retest))
        errors += retest.errors
    if errors:
        notes.append(f"Incomplete: {counted(errors, 'retest')} got no answer. Run it again.")
    return comparison.model_copy(
        update={
            "notes": (*comparison.notes, *notes),
            "complete": comparison.complete and not errors,
        }
    )


def _note(arm: Arm, harmful: int, retest: Retest) -> str:
    if not retest.pairs:
        return f"The {arm} pack has no unconfirmed harmful case to retest."
    confirmed = retest.confirmed(ALPHA)
    groups = {
        "Confirmed": confirmed,
        "Fell again, but not beyond noise": retest.fallen - confirmed,
        "Not confirmed": retest.pairs.keys() - retest.fallen,
    }
    return " ".join(
        [
            f"Retested {len(retest.pairs)} of the {arm} pack's {counted(harmful, 'harmful case')} "
            "on fresh attempts, which enter no rate.",
            *(f"{name}: {some_of(sorted(ids))}." for name, ids in groups.items() if ids),
        ]
    )
