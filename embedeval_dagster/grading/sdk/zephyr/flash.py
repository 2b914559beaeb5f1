"""The board's flash: its driver, its partitions and NVS."""

import hashlib
import struct

from embedeval_dagster.grading.machine.arguments import I32
from embedeval_dagster.grading.machine.board import Reset
from embedeval_dagster.grading.machine.flash import NorFlash
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno

PAGE, UNIT = 512, 8
SLOT0, SLOT1 = range(0x2000), range(0x2000, 0x4000)
STORAGE, TABLE = range(0x4000, 0x4400), range(0x4400, 0x5400)
PARTITIONS = {1: SLOT0, 2: SLOT1, 3: STORAGE, 4: TABLE}
_CHIP = range(TABLE.stop)
_NVS_WRITE_TIME = 500


def _inside(span: range, offset: int, size: int) -> bool:
    return 0 <= offset <= offset + size <= len(span)


class Flash(Model):
    """Reads, writes and erases can fail, as "flash_read", "flash_write" and "flash_erase"."""

    persistent = True

    def setup(self) -> None:
        self.chip = NorFlash(self.board, len(_CHIP), PAGE, UNIT, write_once=True)
        self._areas: dict[int, int] = {}

    def content(self, span: range) -> bytes:
        return bytes(self.chip.cells[span.start : span.stop])

    def fill(self, span: range, data: bytes) -> None:
        self.chip.cells[span.start : span.start + len(data)] = data

    def read(self, span: range, offset: int, to: int, size: int) -> int:
        if not _inside(span, offset, size):
            return -Errno.EINVAL
        if self.board.fails("flash_read"):
            return -Errno.EIO
        self.board.memory.write(to, self.chip.read(span.start + offset, size))
        return 0

    def write(self, span: range, offset: int, data: bytes) -> int:
        if not (_inside(span, offset, len(data)) and self.chip.can_program(offset, len(data))):
            return -Errno.EINVAL
        if self.board.fails("flash_write"):
            return -Errno.EIO
        self.chip.program(span.start + offset, data)
        return 0

    def erase(self, span: range, offset: int, size: int) -> int:
        if not (_inside(span, offset, size) and self.chip.can_erase(offset, size)):
            return -Errno.EINVAL
        if self.board.fails("flash_erase"):
            return -Errno.EIO
        self.chip.erase(span.start + offset, size)
        return 0

    def check_digest(self, span: range, offset: int, size: int, digest: int) -> int:
        if not (size and digest and _inside(span, offset, size)):
            return -Errno.EINVAL
        if self.board.fails("flash_read"):
            return -Errno.EIO
        actual = hashlib.sha256(self.chip.read(span.start + offset, size)).digest()
        return 0 if actual == self.board.memory.read(digest, 32) else -Errno.EILSEQ

    def _span(self, area: int) -> range:
        start, size = self.board.memory.unpack("4xII", area)
        return range(start, start + size)

    @api(isr=False)
    def flash_read(self, _device: int, offset: I32, to: int, size: int) -> int:
        return self.read(_CHIP, offset, to, size)

    @api(isr=False)
    def flash_write(self, _device: int, offset: I32, source: int, size: int) -> int:
        return self.write(_CHIP, offset, self.board.memory.read(source, size))

    @api("flash_erase", "flash_flatten", isr=False)
    def flash_erase(self, _device: int, offset: I32, size: int) -> int:
        return self.erase(_CHIP, offset, size)

    @api("flash_get_write_block_size", "flash_area_align")
    def write_block_size(self) -> int:
        return UNIT

    @api()
    def flash_get_parameters(self) -> int:
        return self.board.buffer(struct.pack("<II", UNIT, 0xFF))

    @api()
    def flash_get_page_count(self) -> int:
        return len(_CHIP) // PAGE

    @api()
    def flash_get_page_info_by_offs(self, device: int, offset: int, info: int) -> int:
        return self.flash_get_page_info_by_idx(device, offset // PAGE, info)

    @api()
    def flash_get_page_info_by_idx(self, _device: int, index: int, info: int) -> int:
        if index * PAGE not in _CHIP:
            return -Errno.EINVAL
        self.board.memory.pack("III", info, index * PAGE, PAGE, index)
        return 0

    @api()
    def flash_area_open(self, number: int, out: int) -> int:
        if (span := PARTITIONS.get(number)) is None:
            return -Errno.ENOENT
        if number not in self._areas:
            device = self.board.image.symbols.get("__device_DT_N_flash0") or self._device()
            fields = struct.pack("<4I", number, span.start, len(span), device)
            self._areas[number] = self.board.buffer(fields)
        self.board.memory.set_word(out, self._areas[number])
        return 0

    def _device(self) -> int:
        """The linker drops the real one if the answer never names it."""
        return self.board.buffer(struct.pack("<I20x", self.board.buffer(b"flash0\0")))

    @api()
    def flash_area_close(self) -> None:
        """It does nothing in Zephyr either, so an area left open is no leak."""

    @api(isr=False)
    def flash_area_read(self, area: int, offset: I32, to: int, size: int) -> int:
        return self.read(self._span(area), offset, to, size)

    @api(isr=False)
    def flash_area_write(self, area: int, offset: I32, source: int, size: int) -> int:
        return self.write(self._span(area), offset, self.board.memory.read(source, size))

    @api("flash_area_erase", "flash_area_flatten", isr=False)
    def flash_area_erase(self, area: int, offset: I32, size: int) -> int:
        return self.erase(self._span(area), offset, size)

    @api()
    def flash_area_erased_val(self) -> int:
        return 0xFF

    @api()
    def flash_area_get_sectors(self, number: int, count: int, sectors: int) -> int:
        memory = self.board.memory
        if number not in PARTITIONS:
            return -Errno.EINVAL
        pages = len(PARTITIONS[number]) // PAGE
        listed = min(pages, memory.word(count))
        for index in range(listed):
            memory.pack("II", sectors + 8 * index, index * PAGE, PAGE)
        memory.set_word(count, listed)
        return 0 if listed == pages else -Errno.ENOMEM

    @api(isr=False)
    def flash_area_check_int_sha256(self, area: int, request: int) -> int:
        digest, size, offset, scratch, room = self.board.memory.unpack("5I", request)
        if not (scratch and room):
            return -Errno.EINVAL
        return self.check_digest(self._span(area), offset, size, digest)


class Nvs(Model):
    """One mounted file system. A write or a deletion happens entirely or not at all."""

    persistent = True

    def setup(self) -> None:
        self.items: dict[int, bytes] = {}
        self.writes = 0

    @api(isr=False)
    def nvs_mount(self) -> int:
        return 0

    @api(isr=False, fails=-Errno.EIO)
    def nvs_read(self, _fs: int, item: int, to: int, size: int) -> int:
        if item not in self.items:
            return -Errno.ENOENT
        self.board.memory.write(to, self.items[item][:size])
        return len(self.items[item])

    @api(isr=False)
    def nvs_write(self, _fs: int, item: int, source: int, size: int) -> int:
        data = self.board.memory.read(source, size)
        if self.items.get(item, b"") == data:
            return 0
        if self.board.fails("nvs_write"):
            return -Errno.EIO
        self.board.scheduler.block("a flash write", _NVS_WRITE_TIME)
        self.may_lose_power(f"before NVS item {item} changed")
        self.writes += 1
        self.items[item] = data
        if not data:
            del self.items[item]
        self.may_lose_power(f"after NVS item {item} changed")
        return size

    @api(isr=False)
    def nvs_delete(self, fs: int, item: int) -> int:
        return self.nvs_write(fs, item, 0, 0)

    def may_lose_power(self, moment: str) -> None:
        if self.board.power_fails(moment):
            raise Reset("power was lost")
