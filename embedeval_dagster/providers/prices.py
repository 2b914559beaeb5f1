"""Prices and context windows, from the table that litellm ships. Importing it takes seconds."""

import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from embedeval_dagster.documents import closest

TABLE = "litellm/model_prices_and_context_window_backup.json"


class Listing(BaseModel, frozen=True):
    litellm_provider: str
    input_cost_per_token: float | None = None
    output_cost_per_token: float | None = None
    max_input_tokens: int | None = None
    max_output_tokens: int | None = None
    supports_reasoning: bool | None = None

    def cost(self, input_tokens: float, output_tokens: float) -> float | None:
        if self.input_cost_per_token is None or self.output_cost_per_token is None:
            return None
        return input_tokens * self.input_cost_per_token + output_tokens * self.output_cost_per_token


@cache
def price_table() -> dict[str, dict[str, Any]]:
    table: dict[str, dict[str, Any]]
    table = json.loads(Path(str(distribution("litellm").locate_file(TABLE))).read_bytes())
    return {name: row for name, row in table.items() if row.get("mode") in ("chat", "responses")}


@cache
def find_listing(model: str) -> Listing | None:
    """The table lists some models with their provider's prefix, and some without."""
    table = price_table()
    if model in table:
        return Listing.model_validate(table[model])
    prefix, _, name = model.partition("/")
    for candidate in (name, name.rpartition("/")[2]):
        if candidate in table and table[candidate]["litellm_provider"].startswith(prefix):
            return Listing.model_validate(table[candidate])
    return None


def nearest_listed(model: str) -> str | None:
    """What an unlisted name may be a typo of."""
    prefix, slash, name = model.rpartition("/")
    names = (listed.rpartition("/")[2] for listed in price_table())
    match = closest(name, (one for one in names if find_listing(prefix + slash + one)), cutoff=0.8)
    return match and prefix + slash + match
