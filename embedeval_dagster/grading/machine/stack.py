"""Guarded stacks, painted so that their depth can be read."""

from embedeval_dagster.grading.machine import layout
from embedeval_dagster.grading.machine.chip import Chip
from embedeval_dagster.grading.verdict import Failure

_PAINT = b"\xaa" * layout.STACK_SIZE


class Stack:
    def __init__(self, chip: Chip, slot: int, limit: int | None) -> None:
        self._chip = chip
        self.slot = slot
        self.limit = limit
        self.top = chip.stack_base(slot) + layout.STACK_SIZE
        self._end = self.top - layout.RAM
        self._start = self._end - layout.STACK_SIZE
        self.depth = 0
        self.wipe()

    def wipe(self) -> None:
        """Overwrite dead frames, as the next call would, so that pointers into them go bad."""
        self._chip.ram[self._start : self._end] = _PAINT
        self.depth = 0

    def note_pointer(self, pointer: int) -> None:
        """Paint cannot show a frame that was reserved but not written; the pointer can."""
        self.depth = max(self.depth, self.top - pointer)

    def check(self, owner: str) -> None:
        below = self._chip.ram[self._start : max(self._start, self._end - self.depth)]
        if not _PAINT.startswith(below):
            # Skipping whole pages first keeps the byte-wise search short.
            clean = 0
            while below.startswith(_PAINT[:1024], clean):
                clean += 1024
            self.depth += len(below[clean:].lstrip(_PAINT[:1]))
        self._chip.deepest_stack = max(self._chip.deepest_stack, self.depth)
        if self.limit is not None and self.depth > self.limit:
            detail = f"{owner} used {self.depth} bytes of a {self.limit}-byte stack"
            raise Failure("stack_overflow", "C2", detail)
