"""Guesses made before a call. They plan and cap the spending, and never enter a result."""

from statistics import fmean

from embedeval_dagster.cases.prompt import Prompt
from embedeval_dagster.evaluation.survey import Survey
from embedeval_dagster.providers.prices import Listing

CHARACTERS_PER_TOKEN = 3.5
# One C file with some prose around it. A reasoning model may think first, and that is billed.
OUTPUT_TOKENS, REASONING_OUTPUT_TOKENS = 1200, 2000
# Taken as the most that a model can write, where the table does not say.
OUTPUT_LIMIT = 32_000


def prompt_tokens(prompt: Prompt) -> int:
    return round((len(prompt.prefix) + len(prompt.task)) / CHARACTERS_PER_TOKEN)


class Estimator:
    """Its costs are None for a model with no known price."""

    def __init__(self, survey: Survey) -> None:
        self._listing = survey.provider.listing() or Listing(litellm_provider="unknown")
        usual = REASONING_OUTPUT_TOKENS if self._listing.supports_reasoning else OUTPUT_TOKENS
        seen = [answer.output_tokens for answer in survey.answers.values() if answer.output_tokens]
        self._output_tokens = fmean(seen or [usual])

    def likely_cost(self, prompt: Prompt) -> float | None:
        return self._listing.cost(prompt_tokens(prompt), self._output_tokens)

    def highest_cost(self, prompt: Prompt) -> float | None:
        limit = self._listing.max_output_tokens or OUTPUT_LIMIT
        return self._listing.cost(prompt_tokens(prompt), limit)
