"""A board's raw flash driver, for cases whose own header declares it."""

from typing import ClassVar

from embedeval_dagster.grading.machine.flash import NorFlash
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno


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
