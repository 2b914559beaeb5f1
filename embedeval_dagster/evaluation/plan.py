"""What an evaluation will call and cost, worked out before it does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt

from pydantic import BaseModel

from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.estimates import Estimator, prompt_tokens
from embedeval_dagster.evaluation.survey import Survey
from embedeval_dagster.evaluation.trials import pack_hash
from embedeval_dagster.evaluation.upstream_notes import upstream_notes
from embedeval_dagster.packs.load import pack_warnings
from embedeval_dagster.plurals import dollars
from embedeval_dagster.providers.faults import safe_line
from embedeval_dagster.providers.prices import nearest_listed
from embedeval_dagster.results import Trial
from embedeval_dagster.settings import Settings

# The mean of p(1 − p) over cases whose pass chances follow Beta(0.33, 0.25): a noisy model.
ATTEMPT_VARIANCE = 0.09
# The normal quantiles for a 95% interval, and for seeing an effect four times in five.
Z_INTERVAL, Z_POWER = 1.96, 0.84


class FollowUps(BaseModel, frozen=True):
    """Calls that depend on the first results, at the most that they can come to."""

    purpose: str
    calls: int
    cost_usd: float | None


class Plan(BaseModel, frozen=True):
    model: str
    # False for mock and replays, which call no model.
    live: bool
    trials: int
    cases: int
    # Calls to make, of which `outdated` replace stored answers, and calls that are stored.
    calls: int
    outdated: int
    stored: int
    # The most that feedback rounds can add.
    feedback_calls: int
    # An estimate, for `calls`. None when the model has no known price.
    cost_usd: float | None
    # A fraction. None for a single arm.
    detectable_lift: float | None
    notes: tuple[str, ...]
    follow_ups: FollowUps | None = None


def plan_trials(trials: Sequence[Trial], settings: Settings) -> Plan:
    return plan_of(Survey(trials, settings))


def with_follow_ups(plan: Plan, purpose: str, trials: Sequence[Trial], settings: Settings) -> Plan:
    if not trials:
        return plan
    most = plan_trials(trials, settings)
    follow_ups = FollowUps(purpose=purpose, calls=most.calls, cost_usd=most.cost_usd)
    return plan.model_copy(update={"follow_ups": follow_ups})


def plan_of(survey: Survey) -> Plan:
    missing, keys = survey.missing, set(survey.keys)
    cost: float | None = 0.0
    notes = list(_drift_notes(survey))
    if missing and survey.provider.live:
        estimator = Estimator(survey)
        costs = [estimator.likely_cost(request.prompt) for request in missing.values()]
        cost = None if None in costs else sum(filter(None, costs))
        notes += _window_notes(survey)
        if not survey.provider.listing() and (match := nearest_listed(survey.model)):
            notes.append(f"The nearest listed name is {match}.")
    notes += _large_pack_notes(survey)
    cases = {trial.case.id: trial.case for trial in survey.trials}
    notes += upstream_notes(list(cases.values()), survey.settings)
    stored = len(keys) - len(missing)
    stored_feedback = len(survey.answers) - stored
    return Plan(
        model=survey.model,
        live=survey.provider.live,
        trials=len(survey.trials),
        cases=len(cases),
        calls=len(missing),
        outdated=len(keys.intersection(survey.outdated)),
        stored=stored,
        feedback_calls=max(0, len(keys) * survey.settings.feedback_rounds - stored_feedback),
        cost_usd=cost,
        detectable_lift=_detectable_lift(survey.trials),
        notes=tuple(notes),
    )


def call_cap(settings: Settings, live: bool) -> float:
    """The default cap guards money, so it spares mock and replays. A chosen one holds for all."""
    chosen = settings.max_calls != Settings.model_fields["max_calls"].default
    return settings.max_calls if live or chosen else float("inf")


def refuse_above_caps(plan: Plan, settings: Settings) -> None:
    fewer = "or choose fewer cases or attempts. Nothing was called."
    if plan.cost_usd is not None and plan.cost_usd > settings.max_cost:
        raise UserError(
            f"The plan costs about {dollars(plan.cost_usd)}, above the cap of "
            f"{dollars(settings.max_cost)}. Raise --max-cost, {fewer}"
        )
    if plan.calls > call_cap(settings, plan.live):
        raise UserError(
            f"The plan needs {plan.calls:,} calls, above the cap of {settings.max_calls:,}. "
            f"Raise --max-calls, {fewer}"
        )


def _detectable_lift(trials: Sequence[Trial]) -> float | None:
    """The Lift that `analysis.intervals.Contrast` calls `better` four times in five."""
    if len({pack_hash(trial) for trial in trials}) < 2:
        return None
    cases = len({trial.case.id for trial in trials})
    attempts = min(Counter((pack_hash(trial), trial.case.id) for trial in trials).values())
    for points in range(1, 100):
        lift = points / 100
        variance = seen = 2 * ATTEMPT_VARIANCE * cases / attempts
        if attempts == 1:
            # The interval then rests on the spread between cases, which the Lift itself widens.
            seen += lift * (1 - lift) * cases
        half_width = Z_INTERVAL * sqrt(seen + (Z_INTERVAL / attempts) ** 2)
        if lift * cases >= half_width + Z_POWER * sqrt(variance):
            return lift
    return 1.0


def _drift_notes(survey: Survey) -> Iterator[str]:
    for reason, count in Counter(survey.outdated.values()).items():
        yield f"{count:,} stored answers {safe_line(reason)}, so they are asked again."
    ids = {answer.reported_model for answer in survey.answers.values() if answer.reported_model}
    if ids and survey.missing and survey.provider.live:
        paid = sum(answer.cost_usd or 0.0 for answer in survey.answers.values())
        yield (
            f"If the provider no longer reports {safe_line(' or '.join(sorted(ids)))}, the stored "
            f"answers are asked again too{f' (about {dollars(paid)} more)' if paid else ''}."
        )


def _large_pack_notes(survey: Survey) -> list[str]:
    """For the largest pack alone: its variants and earlier versions would all say the same."""
    packs = [request.trial.pack for request in survey.missing.values() if request.trial.pack]
    if not packs:
        return []
    largest = max(packs, key=lambda pack: len(pack.text))
    calls = sum(pack.hash == largest.hash for pack in packs)
    listing = survey.provider.listing()
    warnings = pack_warnings(largest, calls, listing.input_cost_per_token if listing else None)
    return [f"Warning: {safe_line(warning)}." for warning in warnings]


def _window_notes(survey: Survey) -> Iterator[str]:
    listing = survey.provider.listing()
    if not (listing and listing.max_input_tokens):
        return
    longest: dict[str, int] = {}
    for request in survey.missing.values():
        if (tokens := prompt_tokens(request.prompt)) > listing.max_input_tokens:
            name = request.trial.pack.name if request.trial.pack else "no pack"
            longest[name] = max(tokens, longest.get(name, 0))
    for name, tokens in longest.items():
        yield (
            f"With {safe_line(name)}, a prompt of about {tokens:,} tokens does not fit the model's "
            f"window of {listing.max_input_tokens:,}. Shorten the pack, or name a larger model."
        )
