"""What an application sees of MCUboot in swap mode, and the buffered image writer."""

from dataclasses import dataclass

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.flash import PARTITIONS, SLOT1, UNIT, Flash

MAGIC = bytes.fromhex("77c295f360d2ef7f3552500f2cb67980")
NONE, TEST, PERMANENT, REVERT = 1, 2, 3, 4
_MAGIC_AT = len(SLOT1) - len(MAGIC)
_IMAGE_OK_AT = _MAGIC_AT - UNIT
_UPLOAD_SLOT, _BLOCK = 2, 512


class Mcuboot(Model):
    """A request lives in the trailer of slot 1, so erasing that page withdraws it."""

    persistent = True

    def setup(self) -> None:
        self.confirmed = True
        self._flash = self.board.model(Flash)

    @api()
    def boot_is_img_confirmed(self) -> bool:
        return self.confirmed

    @api("boot_write_img_confirmed", "boot_write_img_confirmed_multi", isr=False)
    def confirm(self) -> int:
        if not self.confirmed and self.board.fails("boot_write_img_confirmed"):
            return -Errno.EIO
        self.confirmed = True
        return 0

    @api("mcuboot_swap_type", "mcuboot_swap_type_multi")
    def swap_type(self) -> int:
        slot = self._flash.content(SLOT1)
        if slot.endswith(MAGIC):
            return PERMANENT if slot[_IMAGE_OK_AT] == 1 else TEST
        return NONE if self.confirmed else REVERT

    @api(isr=False)
    def boot_request_upgrade(self, permanent: bool) -> int:
        flash = self._flash
        magic = flash.content(SLOT1)[_MAGIC_AT:]
        if magic == MAGIC:
            return 0
        if magic.strip(b"\xff"):
            flash.erase(SLOT1, 0, len(SLOT1))
            return -Errno.EFAULT
        failed = flash.write(SLOT1, _MAGIC_AT, MAGIC) or (
            permanent and flash.write(SLOT1, _IMAGE_OK_AT, b"\x01".ljust(UNIT, b"\xff"))
        )
        return -Errno.EFAULT if failed else 0

    @api(isr=False)
    def boot_request_upgrade_multi(self, _image: int, permanent: bool) -> int:
        return self.boot_request_upgrade(permanent)

    @api(isr=False)
    def boot_erase_img_bank(self, number: int) -> int:
        span = PARTITIONS.get(number)
        return self._flash.erase(span, 0, len(span)) if span else -Errno.ENOENT

    @api()
    def boot_get_trailer_status_offset(self, size: int) -> int:
        return size - len(MAGIC) - 2 * UNIT

    @api()
    def boot_get_area_trailer_status_offset(self, number: int) -> int:
        span = PARTITIONS.get(number)
        return self.boot_get_trailer_status_offset(len(span)) if span else -Errno.ENOENT


@dataclass
class _Stream:
    span: range
    written: int = 0
    waiting: bytes = b""


class ImageWriter(Model):
    """flash_img without progressive erase."""

    def setup(self) -> None:
        self._streams: dict[int, _Stream] = {}
        self._flash = self.board.model(Flash)

    @api()
    def flash_img_get_upload_slot(self) -> int:
        return _UPLOAD_SLOT

    @api()
    def flash_img_init(self, context: int) -> int:
        return self.flash_img_init_id(context, _UPLOAD_SLOT)

    @api()
    def flash_img_init_id(self, context: int, number: int) -> int:
        if error := self._flash.flash_area_open(number, context + _BLOCK):
            return error
        self._streams[context] = _Stream(PARTITIONS[number])
        return 0

    @api(isr=False)
    def flash_img_buffered_write(self, context: int, source: int, size: int, flush: bool) -> int:
        stream = self._streams.get(context)
        if stream is None or stream.written + len(stream.waiting) + size > len(stream.span):
            return -Errno.ENOMEM
        data = stream.waiting + self.board.memory.read(source, size)
        while len(data) >= _BLOCK or (flush and data):
            block, data = data[:_BLOCK], data[_BLOCK:]
            padded = block + b"\xff" * (-len(block) % UNIT)
            if error := self._flash.write(stream.span, stream.written, padded):
                stream.waiting = block
                return error
            stream.written += len(block)
        stream.waiting = data
        if flush:
            self.board.memory.set_word(context + _BLOCK, 0)
        return 0

    @api()
    def flash_img_bytes_written(self, context: int) -> int:
        return self._streams[context].written if context in self._streams else 0

    @api(isr=False)
    def flash_img_check(self, _context: int, request: int, number: int) -> int:
        digest, size = self.board.memory.unpack("II", request)
        span = PARTITIONS.get(number)
        return self._flash.check_digest(span, 0, size, digest) if span else -Errno.ENOENT
