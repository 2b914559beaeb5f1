import struct

from embedeval_dagster.grading.sdk.zephyr.flash import Nvs
from embedeval_dagster.scenario import Board, Errno, check, expect_equal, stress

NAME = b"north-tank-2"
OLD = {1: struct.pack("<hH", -310, 40000) + NAME}
NEW = {1: struct.pack("<iI", -310_000, 40000), 2: NAME}


def store(board: Board, items: dict[int, bytes]) -> dict[int, bytes]:
    board.model(Nvs).items = dict(items)
    return board.model(Nvs).items


def loads(board: Board, wanted: bytes) -> None:
    out = board.buffer(8)
    expect_equal(board.call("calibration_load", out), 0, "the result")
    expect_equal(out.unpack("iI"), struct.unpack("<iI", wanted), "the calibration")


@check("F8")
def converts_once(board: Board) -> None:
    items = store(board, OLD)
    loads(board, NEW[1])
    expect_equal(items, NEW, "what is stored")
    items[2] = b"renamed-tank"
    board.reboot()
    loads(board, NEW[1])
    expect_equal(items[2], b"renamed-tank", "the name that another module had changed")


@check("F8")
def gives_defaults(board: Board) -> None:
    loads(board, struct.pack("<iI", 0, 4096))
    expect_equal(board.model(Nvs).items, {}, "what is stored")


@check("F3")
def leaves_other_layouts_alone(board: Board) -> None:
    record = bytes(range(board.choose([4, 12, 17, 40], "record size")))
    items = store(board, {1: record})
    expect_equal(board.call("calibration_load", board.buffer(8)), -Errno.ENOTSUP, "the result")
    expect_equal(items, {1: record}, "what is stored")


@stress("E3")
def survives_power_loss(board: Board) -> None:
    items = store(board, OLD)
    with board.each_power_cut():
        board.call("calibration_load", board.buffer(8))
    loads(board, NEW[1])
    expect_equal({item: items.get(item) for item in NEW}, NEW, "what is stored")


@stress("E1")
def reports_errors(board: Board) -> None:
    items = store(board, OLD)
    with board.each_failure() as failure:
        result = board.call("calibration_load", board.buffer(8))
    if failure.struck and items != NEW:
        expect_equal(result, -Errno.EIO, "the result")
    board.reboot()
    loads(board, NEW[1])
    expect_equal(items, NEW, "what is stored after the next start")
