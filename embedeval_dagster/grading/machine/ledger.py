"""Accounts for everything that firmware takes and must give back: locks, memory, handles."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from embedeval_dagster.grading.verdict import Failure


class Ledger:
    def __init__(self) -> None:
        self._held: Counter[tuple[str, Hashable]] = Counter()

    def acquire(self, kind: str, key: Hashable = None) -> None:
        """`kind` is a noun for messages, such as "socket"; `key` tells those of a kind apart."""
        self._held[kind, key] += 1

    def release(self, kind: str, key: Hashable = None) -> None:
        if not self.holds(kind, key):
            raise Failure("bad_release", "E2", f"a {kind} was released that is not held")
        self._held[kind, key] -= 1
        if not self._held[kind, key]:
            del self._held[kind, key]

    def holds(self, kind: str, key: Hashable = None) -> bool:
        return (kind, key) in self._held

    def count(self, kind: str) -> int:
        return sum(count for (held, _), count in self._held.items() if held == kind)

    def expect_empty(self, *kinds: str) -> None:
        """Fail if anything of these kinds, or of any kind, is still held."""
        self._report([held for held in self._held.elements() if not kinds or held[0] in kinds])

    @contextmanager
    def balanced(self) -> Iterator[None]:
        """Fail if the block keeps anything that it took."""
        before = self._held.copy()
        yield
        self._report(list((self._held - before).elements()))

    @staticmethod
    def _report(kept: list[tuple[str, Hashable]]) -> None:
        if kept:
            kinds = Counter(kind for kind, _ in kept)
            listed = ", ".join(f"{count} × {kind}" for kind, count in kinds.items())
            raise Failure("leak", "E2", f"never released: {listed}")
