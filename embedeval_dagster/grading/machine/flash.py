"""NOR flash: erased by the page, programmed by the unit, and left half done when power fails."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from embedeval_dagster.grading.machine.board import Reset
from embedeval_dagster.grading.verdict import Failure

if TYPE_CHECKING:
    from embedeval_dagster.grading.machine.board import Board

ERASED = b"\xff"
# What a cut leaves of an operation, given the cells before it and as they would be after it.
Tear = Callable[[bytes, bytes], bytes]


def _untouched(old: bytes, _new: bytes) -> bytes:
    return old


def _first_half(old: bytes, new: bytes) -> bytes:
    return new[: len(new) // 2] + old[len(old) // 2 :]


def _second_half(old: bytes, new: bytes) -> bytes:
    return _first_half(new, old)


def _some_bits(old: bytes, new: bytes) -> bytes:
    return bytes(before & 0x5A | after & 0xA5 for before, after in zip(old, new, strict=True))


_TEARS: dict[str, Tear] = {
    "just before": _untouched,
    "after the first half of": _first_half,
    "with only the second half done of": _second_half,
    "with only some bits changed by": _some_bits,
}


class NorFlash:
    """Keep one in a `persistent` model. Offsets count from its start.

    Misuse raises a Failure. A driver that returns an error instead asks `can_program` or
    `can_erase` first. A scenario may read and set `cells` directly, without wear or power cuts.
    """

    def __init__(
        self, board: "Board", size: int, page_size: int, unit: int = 4, write_once: bool = False
    ) -> None:
        self._board = board
        self.size, self.page_size, self.unit = size, page_size, unit
        # As with ECC: a unit that is not blank cannot be programmed. Otherwise bits only clear.
        self.write_once = write_once
        self.cells = bytearray(ERASED * size)
        self.erase_counts = [0] * (size // page_size)
        self.bytes_programmed = 0
        # Where power cuts are tried. A scenario narrows it to spend its runs where they matter.
        self.fragile = range(size)

    def contains(self, offset: int, size: int) -> bool:
        return 0 <= offset <= offset + size <= self.size

    def can_program(self, offset: int, size: int) -> bool:
        return self.contains(offset, size) and offset % self.unit == size % self.unit == 0

    def can_erase(self, offset: int, size: int) -> bool:
        return self.contains(offset, size) and offset % self.page_size == size % self.page_size == 0

    def is_blank(self, offset: int, size: int) -> bool:
        return not self.read(offset, size).strip(ERASED)

    def read(self, offset: int, size: int) -> bytes:
        self._require(self.contains(offset, size), "read", offset, size)
        return bytes(self.cells[offset : offset + size])

    def program(self, offset: int, data: bytes) -> None:
        """Units are programmed in order, so a cut can tear the first, a middle or the last one."""
        self._require(self.can_program(offset, len(data)), "write", offset, len(data))
        if self.write_once and not self.is_blank(offset, len(data)):
            detail = f"flash at {offset:#x} was programmed again without an erase"
            raise Failure("flash_not_erased", "A7", detail)
        old = self.read(offset, len(data))
        new = (int.from_bytes(old) & int.from_bytes(data)).to_bytes(len(data))
        starts = range(0, len(data), self.unit)
        for start in sorted({starts[0], starts[len(starts) // 2], starts[-1]}) if data else ():
            self.cells[offset : offset + start] = new[:start]
            self._change(offset + start, new[start : start + self.unit], "the flash write")
        self.cells[offset : offset + len(new)] = new
        self.bytes_programmed += len(new)

    def erase(self, offset: int, size: int) -> None:
        self._require(self.can_erase(offset, size), "erase", offset, size)
        for page in range(offset, offset + size, self.page_size):
            self.erase_counts[page // self.page_size] += 1
            self._change(page, ERASED * self.page_size, "the flash erase")

    def _change(self, offset: int, new: bytes, operation: str) -> None:
        span = slice(offset, offset + len(new))
        for moment, tear in _TEARS.items():
            if offset in self.fragile and self._board.power_fails(
                f"{moment} {operation} of {offset:#x}"
            ):
                self.cells[span] = tear(bytes(self.cells[span]), new)
                raise Reset("power was lost")
        self.cells[span] = new

    def _require(self, allowed: bool, operation: str, offset: int, size: int) -> None:
        if not allowed:
            why = "is not aligned" if self.contains(offset, size) else "is out of range"
            detail = f"the flash {operation} of {size} bytes at {offset:#x} {why}"
            raise Failure("flash_misuse", "A7", detail)
