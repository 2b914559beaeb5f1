"""Every setting, in one model: a flag wins over a variable, which wins over embedeval.toml."""

from pathlib import Path

from pydantic import BaseModel, NonNegativeFloat, NonNegativeInt, PositiveInt

from embedeval_dagster.cases.model import Difficulty
from embedeval_dagster.house_rules import HouseRules, TeamBuild


class Settings(BaseModel, frozen=True, extra="forbid"):
    home: Path = Path(".embedeval")

    repository: Path = Path()
    branch: str | None = None
    packs: tuple[str, ...] = ()
    factors: Path | None = None

    cases: tuple[str, ...] = ("bundled",)
    case: tuple[str, ...] = ()
    category: tuple[str, ...] = ()
    platform: tuple[str, ...] = ()
    difficulty: tuple[Difficulty, ...] = ()

    # No default: nothing may call a model that the user has not named.
    model: str | None = None
    # None means the command's own default, or as many as a replay recorded.
    attempts: PositiveInt | None = None
    temperature: NonNegativeFloat | None = None
    feedback_rounds: NonNegativeInt = 0
    concurrency: PositiveInt | None = None
    max_cost: NonNegativeFloat = 50.0
    max_calls: NonNegativeInt = 5000
    scheduler: str | None = None

    rules: HouseRules = HouseRules()
    build: TeamBuild = TeamBuild()


def load_settings(**flags: object) -> Settings:
    """Flags that were not given are None or empty, and leave the setting alone."""
    return Settings.model_validate({k: v for k, v in flags.items() if v not in (None, [], ())})
