"""Runs a check again and again, from reset, until every combination of its choices is tried."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

Option = TypeVar("Option")


@dataclass
class Decision:
    """A choice point. A sweep starts with the one option None, and adds those that it sees."""

    options: list[Any]
    index: int = 0
    surveyed: bool = False

    @property
    def chosen(self) -> Any:
        return self.options[self.index]

    def add_seen(self, seen: Sequence[object], most: int) -> None:
        if not self.surveyed:
            self.surveyed = True
            self.options += spread(seen, most)


class Explorer:
    def __init__(self) -> None:
        self._trail: list[Decision] = []
        self._depth = 0
        self._notes: list[tuple[str, Sequence[int]]] = []

    def runs(self) -> Iterator["Explorer"]:
        """Depth first. Runs are deterministic, so replaying a trail reaches the same state."""
        while True:
            self._depth = 0
            self._notes = []
            yield self
            while self._trail and self._trail[-1].index + 1 == len(self._trail[-1].options):
                self._trail.pop()
            if not self._trail:
                return
            self._trail[-1].index += 1

    def decide(self, options: Sequence[object]) -> Decision:
        if self._depth == len(self._trail):
            self._trail.append(Decision(list(options)))
        self._depth += 1
        return self._trail[self._depth - 1]

    def note(self, what: str, addresses: Sequence[int] = ()) -> None:
        """Record what was special about this run, and where, for the failure's message."""
        self._notes.append((what, addresses))

    def story(self, place: Callable[[int], str | None]) -> str:
        places = [next(filter(None, map(place, addresses)), None) for _, addresses in self._notes]
        return "; ".join(
            f"{what} at {at}" if at else what
            for (what, _), at in zip(self._notes, places, strict=True)
        )


class Occurrences:
    """Makes the first, second, ... occurrence of something go wrong, one in each run."""

    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        self._count = 0
        # What went wrong in this run, or None.
        self.struck: str | None = None

    def strikes(self, what: str) -> bool:
        self._count += 1
        if self._count == self._decision.chosen:
            self.struck = what
        return bool(self._count == self._decision.chosen)

    def finish(self, most: int) -> None:
        self._decision.add_seen(range(1, self._count + 1), most)


def spread(items: Sequence[Option], most: int) -> list[Option]:
    """At most `most` items, evenly spaced, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[i * (len(items) - 1) // max(1, most - 1)] for i in range(most)]
