"""A team's own rules, as embedeval.toml states them."""

from pathlib import Path

from pydantic import BaseModel, NonNegativeInt


class HouseRules(BaseModel, frozen=True, extra="forbid"):
    forbidden_calls: tuple[str, ...] = ()
    no_floating_point: bool = False
    no_recursion: bool = False
    # Wrapper -> the calls that must go through it.
    wrappers: dict[str, tuple[str, ...]] = {}
    max_stack_bytes: NonNegativeInt | None = None
    max_ram_bytes: NonNegativeInt | None = None
    max_flash_bytes: NonNegativeInt | None = None


class TeamBuild(BaseModel, frozen=True, extra="forbid"):
    """The team's own headers and helpers, offered to every C answer."""

    include_dirs: tuple[Path, ...] = ()
    sources: tuple[Path, ...] = ()
