"""Makes something happen between any two instructions, at another place in each run."""

from collections import defaultdict
from collections.abc import Callable

from embedeval_dagster.grading.machine.explorer import Decision, spread

# A stretch is what the CPU runs between two stops; a point is a stretch and a count into it.
Point = tuple[int, int]

_STEPS_PER_STRETCH, _STEPS_IN_ALL = 800, 20_000


class Sweep:
    def __init__(
        self, decision: Decision, action: Callable[[], object], when: Callable[[], bool]
    ) -> None:
        self._decision = decision
        self._action = action
        self._when = when
        self._target: Point | None = decision.chosen
        self._stretch = -1
        self._steps_left = 0 if decision.surveyed else _STEPS_IN_ALL
        self._visits: dict[tuple[int, int], list[Point]] = defaultdict(list)
        self.done = False

    def begin_stretch(self) -> int | None:
        """How many instructions of the next stretch run before the action, if it is in there."""
        self._stretch += 1
        if self._target and self._target[0] == self._stretch:
            return self._target[1]
        return None

    def steps_to_survey(self) -> int:
        """The first run goes one instruction at a time, to list the points for the others."""
        return min(self._steps_left, _STEPS_PER_STRETCH) if self._steps_left and self._when() else 0

    def visit(self, offset: int, opcode: int, site: tuple[int, int]) -> None:
        self._steps_left -= 1
        if _is_observable(opcode):
            self._visits[site].append((self._stretch, offset))

    def fire(self) -> None:
        if not self.done:
            self.done = True
            self._action()

    def finish(self, most: int) -> None:
        # Every instruction's first turn comes first. In a loop, the second, a middle one and the
        # last stand for the rest.
        first = sorted(visits[0] for visits in self._visits.values())
        later = {p for visits in self._visits.values() for p in visits[:2] + spread(visits, 3)}
        extra = spread(sorted(later.difference(first)), max(0, most - len(first)))
        self._decision.add_seen(sorted(first + extra), most)


def _is_observable(opcode: int) -> bool:
    """Whether a Thumb instruction touches shared memory, calls the SDK or masks interrupts.

    An interrupt before any other instruction has the same effect as one after it.
    """
    load_or_store = 0x5000 <= opcode < 0x9000 or 0xC000 <= opcode < 0xD000
    exclusive, svc = opcode >> 8 == 0xE8, opcode >> 8 == 0xDF
    return load_or_store or exclusive or svc
