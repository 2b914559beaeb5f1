"""What the store already holds for a set of trials."""

from collections.abc import Sequence

from embedeval_dagster.evaluation.drift import outdated
from embedeval_dagster.evaluation.keys import answer_key, setup_key
from embedeval_dagster.evaluation.trials import pack_hash, requests_for
from embedeval_dagster.providers.base import Request
from embedeval_dagster.providers.select import model_name, provider_for
from embedeval_dagster.results import Trial
from embedeval_dagster.settings import Settings
from embedeval_dagster.store.answers import answers_to, newest_batch
from embedeval_dagster.store.records import Answer


class Survey:
    def __init__(self, trials: Sequence[Trial], settings: Settings) -> None:
        self.settings = settings
        self.model = model_name(settings)
        self.provider = provider_for(settings)
        self.setup = setup_key(settings, self.provider)
        self.trials = trials
        self.requests = requests_for(trials)
        self.keys = [self.key(request) for request in self.requests]
        # Key -> answer, for those that may be used; key -> reason, for those that may not.
        self.answers: dict[str, Answer] = {}
        self.outdated: dict[str, str] = {}
        self.refresh()

    def key(self, request: Request) -> str:
        return answer_key(self.setup, request, self.provider)

    def refresh(self) -> None:
        home = self.settings.home
        found = answers_to(home, self.keys)
        self.answers = {key: found[key] for key in self.keys if key in found}
        if self.settings.feedback_rounds:
            # Rounds that followed a first answer which was since replaced lead nowhere.
            self.answers |= {
                key: answer
                for key, answer in found.items()
                if answer.stored_at >= found.get(answer.trial_key, answer).stored_at
            }
        self.outdated = {}
        # A lone arm will be compared with arms from other evaluations.
        alone = len({pack_hash(trial) for trial in self.trials}) == 1
        if self.answers and self.provider.live:
            self.drop_outdated(newest_batch(home, self.setup) if alone else [], bool(self.missing))

    def drop_outdated(self, peers: list[Answer], calling: bool) -> dict[str, str]:
        found = outdated(self.answers.values(), peers, calling) if self.provider.live else {}
        for key in found:
            del self.answers[key]
        self.outdated |= found
        return found

    @property
    def missing(self) -> dict[str, Request]:
        """The first calls that must be made, by key."""
        pairs = zip(self.keys, self.requests, strict=True)
        return {key: request for key, request in pairs if key not in self.answers}
