import struct
import zlib

from embedeval_dagster.grading.sdk.cmsis.nor import NorDriver
from embedeval_dagster.scenario import Board, Errno, api, check, expect_equal, stress

SLOT, PAYLOAD, FLASH, RAM, MAGIC = 4096, 256, 0x08010000, 0x20000000, 0x31474D49


class Slots(NorDriver):
    pages, page_size = 2, SLOT
    unreadable = -1

    def nor_read(self, offset: int, destination: int, size: int) -> int:
        super().nor_read(offset, destination, size)
        return -Errno.EIO if offset <= self.unreadable < offset + size else 0

    @api()
    def crc32_update(self, crc: int, data: int, size: int) -> int:
        return zlib.crc32(self.board.memory.read(data, size), crc)

    @api()
    def fuses_min_security_level(self) -> int:
        return 3


def install(board: Board, slot: int, sequence: int, **changes: int) -> None:
    """Write a good image, but for the changes. Its CRC always matches."""
    image = {"magic": MAGIC, "length": 301, "level": 3, "stack": RAM + 0x8000, "entry": 65}
    image |= changes
    start = slot * SLOT
    vectors = struct.pack("<II", image["stack"], FLASH + start + PAYLOAD + image["entry"])
    payload = (vectors + bytes(range(251)) * 16)[: SLOT - PAYLOAD]
    header = struct.pack("<IIHH", image["magic"], image["length"], sequence, image["level"])
    header += struct.pack("<I", zlib.crc32(header + payload[: image["length"]]))
    board.model(Slots).flash.cells[start : start + SLOT] = header.ljust(PAYLOAD, b"\xff") + payload


def expect_choice(board: Board, slot: int, when: str) -> None:
    board.reboot()
    board.limit_stack(512)
    expect_equal(board.call("boot_choose"), slot, f"the choice with {when}")


@check("F8")
def starts_the_only_image(board: Board) -> None:
    expect_choice(board, -1, "both slots erased")
    install(board, 1, 7)
    expect_choice(board, 1, "an image in slot 1 only")


@check("B2")
def starts_the_newer_image(board: Board) -> None:
    for first, second, newer in [
        (5, 6, 1),
        (9, 7, 0),
        (4, 4, 0),
        (65535, 1, 1),
        (0, 65534, 0),
        (32767, 32768, 1),
    ]:
        install(board, 0, first)
        install(board, 1, second)
        expect_choice(board, newer, f"sequence numbers {first} and {second}")


@check("E8")
def accepts_images_at_the_limits(board: Board) -> None:
    for limit in (
        {"length": SLOT - PAYLOAD},
        {"stack": RAM + 0x10000},
        {"stack": RAM + 256},
        {"length": 300, "entry": 299},
    ):
        install(board, 1, 1, **limit)
        expect_choice(board, 1, f"a good image that has {limit}")


@stress("E4")
def falls_back_from_a_bad_image(board: Board) -> None:
    install(board, 0, 1)
    faults = [("magic", 0), ("level", 2), ("length", 4), ("length", 0), ("entry", 64)]
    faults += [("stack", RAM + offset) for offset in (-8, 0, 248, 0x8004, 0x10008)]
    faults += [("entry", offset) for offset in (65 - SLOT, -1, 303)]
    for field, value in faults:
        install(board, 1, 2, **{field: value})
        expect_choice(board, 0, f"{field} {value:#x} in the newer image")
    for offset in (9, PAYLOAD + 300):
        install(board, 1, 2)
        board.model(Slots).flash.cells[SLOT + offset] ^= 1
        expect_choice(board, 0, f"a flipped bit at offset {offset} of the newer image")


@stress("C3")
def distrusts_the_length(board: Board) -> None:
    install(board, 0, 1)
    for length in (SLOT - PAYLOAD + 1, 0xFFFF_FF80, 0xFFFF_FFFF):
        install(board, 1, 2, length=length)
        expect_choice(board, 0, f"the length {length:#x} in the newer image")


@stress("E1")
def falls_back_from_an_unreadable_image(board: Board) -> None:
    install(board, 0, 2)
    install(board, 1, 1)
    for offset in (0, PAYLOAD, PAYLOAD + 290):
        board.model(Slots).unreadable = offset
        expect_choice(board, 1, f"an ECC error at offset {offset} of the newer image")
