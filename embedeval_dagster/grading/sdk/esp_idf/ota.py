"""Two OTA slots, the update API and the bootloader's choice, without rollback."""

import hashlib
import struct
from dataclasses import dataclass

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.verdict import Failure

SLOT_SIZE, _SECTOR = 0x8000, 0x1000
_SIZE_UNKNOWN, _SEQUENTIAL = 0xFFFF_FFFF, 0xFFFF_FFFE
_MAGIC, _DESCRIPTION_MAGIC = 0xE9, struct.pack("<I", 0xABCD5432)
_HEADERS, _DESCRIPTION_SIZE, _DIGEST_SIZE = 32, 256, 32
_STATE_UNDEFINED = -1
_ADDRESS_FIELD = 12
_HANDLE = "OTA handle"


def app_image(project: str, version: str, size: int = 1024) -> bytes:
    """An image of one segment, with its SHA-256 at the end."""
    length = size - _HEADERS - _DIGEST_SIZE
    headers = struct.pack("<BB2xI4xH9xBII", _MAGIC, 1, 0x4038_0000, 5, 1, 0x3C00_0020, length)
    description = struct.pack(
        "<16s32s32s176x", _DESCRIPTION_MAGIC, version.encode(), project.encode()
    )
    body = headers + description + hashlib.shake_128(description).digest(length - _DESCRIPTION_SIZE)
    return body + hashlib.sha256(body).digest()


def _valid_image(slot: bytearray) -> bytes | None:
    end = _HEADERS + int.from_bytes(slot[_HEADERS - 4 : _HEADERS], "little")
    intact = hashlib.sha256(slot[:end]).digest() == slot[end : end + _DIGEST_SIZE]
    return bytes(slot[: end + _DIGEST_SIZE]) if intact else None


@dataclass
class Update:
    partition: int
    erases_as_it_goes: bool
    written: int = 0


class OtaFlash(Model):
    persistent = True

    def setup(self) -> None:
        self.slots = [bytearray(SLOT_SIZE), bytearray(SLOT_SIZE)]
        self.selected = 0

    def boot_slot(self) -> int:
        other = 1 - self.selected
        falls_back = not _valid_image(self.slots[self.selected]) and _valid_image(self.slots[other])
        return other if falls_back else self.selected


class Ota(Model):
    def setup(self) -> None:
        self._flash = self.board.model(OtaFlash)
        layout = "<4x5I20s"
        self._partitions = tuple(
            int(
                self.board.buffer(
                    struct.pack(
                        layout, 0, 0x10 + n, 0x10000 * (n + 1), SLOT_SIZE, _SECTOR, b"ota_%d" % n
                    )
                )
            )
            for n in range(2)
        )
        self.slots = dict(zip(self._partitions, self._flash.slots, strict=True))
        booted = self._flash.boot_slot()
        self.running, self.spare = self._partitions[booted], self._partitions[1 - booted]
        self._description = self.board.buffer(
            bytes(self.slots[self.running][_HEADERS : _HEADERS + _DESCRIPTION_SIZE])
        )
        self._updates: dict[int, Update] = {}
        self._last_handle = 0

    def install(self, image: bytes) -> None:
        """For scenarios: make this the running firmware."""
        self.slots[self.running][: len(image)] = image
        self._description.write(image[_HEADERS : _HEADERS + _DESCRIPTION_SIZE])

    def would_boot(self) -> bytes | None:
        """The image that a reset would start now."""
        return _valid_image(self._flash.slots[self._flash.boot_slot()])

    def changed(self) -> None:
        """A scenario overrides this to look at flash after each change."""

    @api("esp_app_get_description", "esp_ota_get_app_description")
    def description(self) -> int:
        return self._description

    @api()
    def esp_ota_get_running_partition(self) -> int:
        return self.running

    @api()
    def esp_ota_get_boot_partition(self) -> int:
        return self._partitions[self._flash.selected]

    @api()
    def esp_ota_get_next_update_partition(self, after: int) -> int:
        return self.running if after == self.spare else self.spare

    @api(isr=False)
    def esp_ota_get_partition_description(self, partition: int, out: int) -> int:
        if error := self.esp_partition_read(partition, _HEADERS, out, _DESCRIPTION_SIZE):
            return error
        return Err.OK if self.board.memory.read(out, 4) == _DESCRIPTION_MAGIC else Err.NOT_FOUND

    @api(isr=False)
    def esp_ota_get_state_partition(self, _partition: int, out: int) -> int:
        self.board.memory.set_word(out, _STATE_UNDEFINED)
        return Err.OK

    @api(isr=False, fails=Err.FLASH_OP_FAIL)
    def esp_ota_set_boot_partition(self, partition: int) -> int:
        if partition not in self.slots:
            return Err.INVALID_ARG
        if not _valid_image(self.slots[partition]):
            return Err.OTA_VALIDATE_FAILED
        self._flash.selected = self._partitions.index(partition)
        self.changed()
        return Err.OK

    @api(isr=False, fails=Err.NO_MEM)
    def esp_ota_begin(self, partition: int, size: int, out: int) -> int:
        if partition != self.spare:
            return Err.OTA_PARTITION_CONFLICT if partition == self.running else Err.INVALID_ARG
        if size != _SEQUENTIAL:
            span = SLOT_SIZE if size in (0, _SIZE_UNKNOWN) else _whole_sectors(size)
            if error := self.esp_partition_erase_range(partition, 0, span):
                return error
        self._last_handle += 1
        self._updates[self._last_handle] = Update(partition, size == _SEQUENTIAL)
        self.board.ledger.acquire(_HANDLE, self._last_handle)
        self.board.memory.set_word(out, self._last_handle)
        return Err.OK

    @api(isr=False, fails=Err.FLASH_OP_FAIL)
    def esp_ota_write(self, handle: int, data: int, size: int) -> int:
        if (update := self._updates.get(handle)) is None or not data:
            return Err.INVALID_ARG
        if size and not update.written and self.board.memory.read(data, 1)[0] != _MAGIC:
            return Err.OTA_VALIDATE_FAILED
        if update.erases_as_it_goes:
            start, end = _whole_sectors(update.written), _whole_sectors(update.written + size)
            if end > start:
                self.esp_partition_erase_range(update.partition, start, end - start)
        if error := self.esp_partition_write(update.partition, update.written, data, size):
            return error
        update.written += size
        return Err.OK

    @api(isr=False, fails=Err.FLASH_OP_FAIL)
    def esp_ota_write_with_offset(self, handle: int, data: int, size: int, offset: int) -> int:
        if (update := self._updates.get(handle)) is None or not data:
            return Err.INVALID_ARG
        if update.erases_as_it_goes:
            detail = "esp_ota_write_with_offset() asserts after OTA_WITH_SEQUENTIAL_WRITES"
            raise Failure("crash", "F3", detail)
        if error := self.esp_partition_write(update.partition, offset, data, size):
            return error
        update.written += size
        return Err.OK

    @api(isr=False)
    def esp_image_verify(self, _mode: int, place: int, out: int) -> int:
        memory = self.board.memory
        address = memory.word(place)
        slot = next((p for p in self.slots if memory.word(p + _ADDRESS_FIELD) == address), None)
        if slot is None or not (image := _valid_image(self.slots[slot])):
            return Err.IMAGE_INVALID
        fields = address, image[:_HEADERS], address + _HEADERS, len(image), image[-_DIGEST_SIZE:]
        memory.pack("I32s120xI60xI32s", out, *fields)
        return Err.OK

    @api(isr=False)
    def esp_ota_end(self, handle: int) -> int:
        """The handle is freed whatever the result."""
        if (update := self._updates.get(handle)) is None:
            return Err.NOT_FOUND
        self.esp_ota_abort(handle)
        if not update.written:
            return Err.INVALID_ARG
        return Err.OK if _valid_image(self.slots[update.partition]) else Err.OTA_VALIDATE_FAILED

    @api(isr=False)
    def esp_ota_abort(self, handle: int) -> int:
        if self._updates.pop(handle, None) is None:
            return Err.NOT_FOUND
        self.board.ledger.release(_HANDLE, handle)
        return Err.OK

    @api(isr=False)
    def esp_partition_read(self, partition: int, offset: int, out: int, size: int) -> int:
        if refusal := self._refusal(partition, offset, size):
            return refusal
        self.board.memory.write(out, self.slots[partition][offset : offset + size])
        return Err.OK

    @api(isr=False, fails=Err.FLASH_OP_FAIL)
    def esp_partition_write(self, partition: int, offset: int, data: int, size: int) -> int:
        if refusal := self._refusal(partition, offset, size):
            return refusal
        slot, span = self.slots[partition], slice(offset, offset + size)
        bits = int.from_bytes(slot[span], "big") & int.from_bytes(
            self.board.memory.read(data, size), "big"
        )
        slot[span] = bits.to_bytes(size, "big")
        self.changed()
        return Err.OK

    @api(isr=False, fails=Err.FLASH_OP_FAIL)
    def esp_partition_erase_range(self, partition: int, offset: int, size: int) -> int:
        if refusal := self._refusal(partition, offset, size):
            return refusal
        if offset % _SECTOR or size % _SECTOR:
            return Err.INVALID_SIZE
        self.slots[partition][offset : offset + size] = b"\xff" * size
        self.changed()
        return Err.OK

    def _refusal(self, partition: int, offset: int, size: int) -> Err:
        if partition not in self.slots:
            return Err.INVALID_ARG
        return Err.INVALID_SIZE if offset + size > SLOT_SIZE else Err.OK


def _whole_sectors(size: int) -> int:
    return -(-size // _SECTOR) * _SECTOR
