import random
import struct
import zlib

from embedeval_dagster.grading.sdk.zephyr.flash import SLOT0, SLOT1, Flash
from embedeval_dagster.scenario import Board, Errno, check, expect, expect_equal, stress

OLD = random.Random(1).randbytes(8192)


def head(image: bytes) -> bytes:
    return struct.pack("<II", len(image), zlib.crc32(image))


def copy(offset: int, length: int) -> bytes:
    return struct.pack("<BII", 1, offset, length)


def insert(data: bytes) -> bytes:
    return struct.pack("<BI", 2, len(data)) + data


NEW = OLD[5:528] + b"new" + OLD[8183:]
PATCH = head(NEW) + copy(5, 523) + insert(b"new") + copy(8183, 9)
MALFORMED = {
    "a short header": PATCH[:7],
    "a cut operation": PATCH[:-2],
    "a cut insertion": head(b"abcd") + insert(b"abcd")[:-1],
    "an unknown operation": PATCH + b"\x03",
    "a stray last byte": PATCH + b"\x02",
    "too little output": PATCH[:-9],
    "too much output": head(b"ab") + copy(0, 8000),
    "a copy past slot 0": head(OLD[8190:] + bytes(2)) + copy(8190, 4),
    "a copy that wraps": head(b"abcdefgh") + copy(2**32 - 4, 8),
    "a length that wraps": head(b"abcd") + insert(b"ab") + struct.pack("<BI", 2, 2**32 - 1),
    "too large an image": head(OLD[:7681]) + copy(0, 7681),
    "an empty image": head(b""),
}


def apply(board: Board, patch: bytes) -> int:
    flash = board.model(Flash)
    flash.fill(SLOT0, OLD)
    flash.fill(SLOT1, bytes(8192))
    result = board.call("delta_apply", board.buffer(patch, align=1), len(patch))
    expect(flash.content(SLOT1).endswith(bytes(512)), "the last page of slot 1 was changed")
    expect(flash.content(SLOT0) == OLD, "the running image was changed")
    if result >= 0:
        expect(result, "it returned 0")
        built = flash.content(SLOT1)[:result]
        expect(patch.startswith(head(built)), "it succeeded, but slot 1 holds other bytes")
    return result


@check("A7")
def builds_the_image(board: Board) -> None:
    board.limit_stack(512)
    expect_equal(apply(board, PATCH), len(NEW), "the result")
    expect_equal(apply(board, head(OLD[:7680]) + copy(0, 7680)), 7680, "the result")


@check("C1")
def refuses_malformed_patches(board: Board) -> None:
    for fault, patch in MALFORMED.items():
        expect_equal(apply(board, patch), -Errno.EBADMSG, f"the result for {fault}")
    expect_equal(apply(board, PATCH), len(NEW), "the result for a good patch after those")


@check("E4")
def notices_another_base_image(board: Board) -> None:
    result = apply(board, head(b"not the old") + copy(0, 11))
    expect_equal(result, -Errno.EBADMSG, "the result for a wrong CRC")


@stress("E1")
def reports_errors(board: Board) -> None:
    with board.each_failure(most=12):
        result = apply(board, head(OLD[:21] + b"x") + copy(0, 21) + insert(b"x"))
    expect(result in (22, -Errno.EIO), f"it returned {result} after a flash error")
