"""Which trials a command runs, and in what order they are asked."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from embedeval_dagster.cases.model import Case
from embedeval_dagster.cases.prompt import Prompt, build_prompt, task_text
from embedeval_dagster.errors import UserError
from embedeval_dagster.packs.model import EXPERT, Pack
from embedeval_dagster.providers.base import Request
from embedeval_dagster.providers.select import model_name, provider_for
from embedeval_dagster.results import Arm, Trial
from embedeval_dagster.settings import REPLAY_SCHEME, Settings


def arm_trials(
    packs: Sequence[Pack | None], cases: Sequence[Case], settings: Settings, default_attempts: int
) -> list[Trial]:
    """Every attempt at every case, arm by arm."""
    provider = provider_for(settings)
    trials = []
    for pack in packs:
        prompts = (build_prompt(case, pack) for case in cases)
        attempts = settings.attempts or provider.recorded_attempts(prompts) or default_attempts
        trials += [
            Trial(pack=pack, case=case, attempt=attempt)
            for case in cases
            for attempt in range(1, attempts + 1)
        ]
    return trials


def gives_fresh_attempts(settings: Settings) -> bool:
    return not model_name(settings).startswith(REPLAY_SCHEME)


def require_fresh_attempts(settings: Settings, purpose: str) -> None:
    if not gives_fresh_attempts(settings):
        raise UserError(
            f"{purpose} needs fresh attempts, and a replay has only those that were recorded. "
            "Name a live model, or try it with --model mock."
        )


def arm_of(pack: Pack | None) -> Arm:
    return "bare" if pack is None else "expert" if pack.name == EXPERT else "team"


def pack_hash(trial: Trial) -> str | None:
    return trial.pack.hash if trial.pack else None


def requests_for(trials: Sequence[Trial]) -> list[Request]:
    """Each case is read once and each pack held once, however many trials share it."""
    tasks: dict[Path, str] = {}
    prefixes: dict[str | None, str] = {}
    prompts: dict[tuple[str | None, Path], Prompt] = {}
    requests = []
    for trial in trials:
        case, arm = trial.case, pack_hash(trial)
        if case.path not in tasks:
            tasks[case.path] = task_text(case)
        if arm not in prefixes:
            prefixes[arm] = build_prompt(case, trial.pack).prefix
        if (arm, case.path) not in prompts:
            prompts[arm, case.path] = Prompt(prefix=prefixes[arm], task=tasks[case.path])
        requests.append(Request(trial=trial, prompt=prompts[arm, case.path]))
    return requests


def interleaved(trials: Sequence[Trial]) -> list[int]:
    """Positions, ordered so that the arms of a case are asked together and each leads in turn.

    A provider's bad minute, or a cap, then hits all arms alike, and leaves whole pairs behind.
    """
    rounds: dict[tuple[int, str, str], list[int]] = defaultdict(list)
    for position, trial in enumerate(trials):
        rounds[trial.attempt, trial.series, trial.case.id].append(position)
    order = []
    for turn, key in enumerate(sorted(rounds)):
        lead = turn % len(rounds[key])
        order += rounds[key][lead:] + rounds[key][:lead]
    return order
