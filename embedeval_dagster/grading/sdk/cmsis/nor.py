"""A board's raw flash driver, for cases whose own header declares it."""

from random import Random
from typing import ClassVar

from embedeval_dagster.grading.machine.flash import NorFlash
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno


def torn(old: bytes, new: bytes, unit: int, random: Random) -> bytes:
    """What an unfinished operation leaves: any of its bits changed, or any of its units."""
    starts = [at for at in range(0, len(old), unit) if old[at : at + unit] != new[at : at + unit]]
    if len(starts) > 1 and random.random() < 0.7:
        cut = random.randrange(1, len(starts))
        done = random.choice([starts[:cut], starts[cut:], random.sample(starts, cut)])
        return b"".join(
            (new if at in done else old)[at : at + unit] for at in range(0, len(old), unit)
        )
    some, other = (random.getrandbits(8 * len(old)) for _ in range(2))
    changed = random.choice([0, some & other, some, some | other, -1])
    return (int.from_bytes(old) & ~changed | int.from_bytes(new) & changed).to_bytes(len(old))


class NorDriver(Model):
    """A scenario's subclass gives the geometry. Each unit can be programmed once per erase."""

    persistent = True
    pages: ClassVar[int] = 2
    page_size: ClassVar[int] = 256
    unit: ClassVar[int] = 8

    def setup(self) -> None:
        size = self.pages * self.page_size
        self.flash = NorFlash(self.board, size, self.page_size, self.unit, write_once=True)

    @api(fails=-Errno.EIO)
    def nor_read(self, offset: int, destination: int, size: int) -> int:
        self.board.memory.write(destination, self.flash.read(offset, size))
        return 0

    @api(fails=-Errno.EIO)
    def nor_program(self, offset: int, source: int, size: int) -> int:
        self.flash.program(offset, self.board.memory.read(source, size))
        return 0

    @api(fails=-Errno.EIO)
    def nor_erase(self, offset: int) -> int:
        self.flash.erase(offset, self.page_size)
        return 0

    def leave_unfinished(self, offset: int, data: bytes | None, random: Random) -> None:
        """Program this data, or erase the page for None, but only in part."""
        flash = self.flash
        old = flash.read(offset, self.page_size if data is None else len(data))
        if data is None:
            flash.erase(offset, self.page_size)
        else:
            flash.program(offset, data)
        left = torn(old, flash.read(offset, len(old)), self.unit, random)
        flash.cells[offset : offset + len(old)] = left
