"""What a comparison says in words: the verdict, the advice that it supports, and its caveats."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import combinations

from embedeval_dagster.analysis.differences import (
    Counts,
    Difference,
    highest_plausible_rate,
    lowest_plausible_rate,
    pair_cases,
)
from embedeval_dagster.analysis.records import Quantity, RuleAdherence, RunSummary, compared_arms
from embedeval_dagster.analysis.wording import some_of, text_checked_note, with_interval
from embedeval_dagster.plurals import counted
from embedeval_dagster.results import Arm

WORKING_LIFT = 0.10
ROOMY_GAP = 0.15
CLOSED_GAP = 0.05
LOW_PASS_RATE = 0.70
HIGH_PASS_RATE = 0.90
DRIFT = timedelta(days=30)

_CLAIMS = {
    "better": "The {arm} pack helps",
    "worse": "The {arm} pack hurts",
    "equivalent": "The {arm} pack makes no difference beyond 5pp",
    "inconclusive": "This run cannot tell whether the {arm} pack helps",
}


def summary(
    overall: Mapping[Quantity, Difference], rules: Sequence[RuleAdherence], simulated: bool
) -> str:
    """One sentence on the pack under test: the team's, or else the expert's."""
    quantity: Quantity = "lift" if "lift" in overall else "gap"
    found = overall[quantity]
    sentence = _CLAIMS[found.verdict or "inconclusive"].format(
        arm="team" if quantity == "lift" else "expert"
    )
    if found.value is None:
        sentence += f": {found.reason}"
    else:
        sentence += f": {quantity.title()} is {with_interval(found)} on {counted(found.n, 'case')}"
        sentence += f", but {found.reason}" if found.reason else ""
    for verdict in ("better", "worse"):
        if changed := [rule.rule for rule in rules if rule.lift_verdict == verdict]:
            sentence += f"; house rules are kept {verdict} with it: {some_of(changed)}"
    return f"{'Simulated: ' if simulated else ''}{sentence}."


def advice(overall: Mapping[Quantity, Difference], counts: Mapping[Arm, Counts]) -> Iterator[str]:
    """Only what the whole interval supports, however the doubtful answers are counted."""
    lift, gap = (overall.get(quantity, Difference()).reach for quantity in ("lift", "gap"))
    if lift and lift[0] > WORKING_LIFT:
        yield "Lift is over 10pp: the pack works. Keep it, and guard it with `embedeval gate`."
    if gap and gap[0] > ROOMY_GAP:
        step = (
            "`embedeval context-diagnose` names the principles to add."
            if "team" in counts
            else "Start a context file from `embedeval pack expert`."
        )
        yield f"Gap is over 15pp: there is room to improve. {step}"
    if gap and gap[1] < CLOSED_GAP:
        best = max(highest_plausible_rate(arm) for arm in counts.values() if arm)
        if best < LOW_PASS_RATE:
            yield (
                "Gap is under 5pp at a low pass rate: this is a limit of the model, not of the "
                "pack. Catch these faults with static analysis or hardware tests."
            )


def notes(
    runs: Sequence[RunSummary],
    counts: Mapping[Arm, Counts],
    overall: Mapping[Quantity, Difference],
    text_checked: int,
) -> Iterator[str]:
    yield from _unlike_arms(runs)
    if (bare := counts.get("bare")) and lowest_plausible_rate(bare) > HIGH_PASS_RATE:
        yield (
            "This model passes over 90% of these cases with no pack, which leaves little room "
            "for a Lift. Cases from your own bugs (`embedeval new-case`) and house rules tell more."
        )
    for quantity, found in overall.items():
        before, after = compared_arms(list(counts))[quantity]
        yield from _unpaired(quantity, found, counts[before], counts[after])
    if "lift" in overall and (gap := overall.get("gap")) and gap.value is not None and gap.reason:
        yield f"Gap is inconclusive: {gap.reason}."
    for run in runs:
        yield from _doubtful_answers(run)
    if partial := [run for run in runs if run.last_attempt_only]:
        most = max(run.max_attempts for run in partial)
        yield (
            f"Upstream's trackers ({', '.join(run.label for run in partial)}) keep only the last "
            "attempt's verdict, and no answers."
            + f" Up to {most} attempts were made, but the intervals rest on one."
            * (most > 1)
        )
    if text_checked:
        yield text_checked_note(text_checked)


def _unlike_arms(runs: Sequence[RunSummary]) -> Iterator[str]:
    runs = [run for run in runs if run.n_cases]
    if len({run.model for run in runs}) > 1:
        models = ", ".join(f"{run.label}: {run.model}" for run in runs)
        yield f"The arms used different models ({models}), so differences are not the packs' alone."
    elif len(reported := sorted({name for run in runs for name in run.reported_models})) > 1:
        yield f"The provider reported different models behind one name: {some_of(reported)}."
    for first, second in combinations(runs, 2):
        if first.pack_hash == second.pack_hash:
            same = f"the same pack (hash {first.pack_hash})" if first.pack_hash else "no pack"
            yield (
                f"The {first.label} and {second.label} arms both ran with {same}, "
                "so the pack explains no difference between them."
            )
    for run in runs:
        if run.label == "bare" and run.pack_hash:
            yield f"The bare arm is not bare: it ran with pack {run.pack_hash}."
    dates = [day for run in runs for day in (run.first_answered_at, run.last_answered_at) if day]
    if dates and (span := max(dates) - min(dates)) > DRIFT:
        yield f"The answers are {span.days} days apart, and models drift behind their names."


def _unpaired(
    quantity: Quantity, found: Difference, before: Counts, after: Counts
) -> Iterator[str]:
    name, asked = quantity.title(), len(before.keys() | after.keys())
    if found.value is None:
        yield f"There is no {name}: {found.reason}."
    elif found.n < asked:
        changed = sorted((before.keys() & after.keys()) - pair_cases(before, after).keys())
        yield (
            f"{name} uses the {found.n:,} of {asked:,} cases that both arms graded, while each "
            "pass rate uses all of its arm's cases."
            + (f" Left out because the case changed: {some_of(changed)}." if changed else "")
        )


def _doubtful_answers(run: RunSummary) -> Iterator[str]:
    if run.errors:
        yield (
            f"Incomplete: the provider gave no answer to {counted(run.errors, 'attempt')} of the "
            f"{run.label} arm. No rate counts them. Run that arm again to ask for them."
        )
    if run.pack_name_failures:
        yield (
            f"{counted(run.pack_name_failures, 'answer')} of the {run.label} arm failed to build "
            "on a name from the pack. These count as failures, but are no firmware faults: give "
            "the team's headers under [build] in embedeval.toml."
        )
