"""What the HTML page shows when its caller knows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from embedeval_dagster.analysis.differences import Difference
from embedeval_dagster.results import Arm


@dataclass(frozen=True)
class HistoryPoint:
    # A short commit, or a date.
    label: str
    lift: Difference


@dataclass(frozen=True)
class SectionEffect:
    title: str
    tokens: int
    effect: Difference


@dataclass(frozen=True)
class PageExtras:
    # The team's own FAILURE-FACTORS.md, if it has one.
    factors: Path | None = None
    pack_texts: Mapping[Arm, str] = field(default_factory=dict)
    # Oldest first.
    history: Sequence[HistoryPoint] = ()
    sections: Sequence[SectionEffect] = ()
