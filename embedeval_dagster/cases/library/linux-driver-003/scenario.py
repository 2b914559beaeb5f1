import struct

from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.files import Files
from embedeval_dagster.grading.sdk.linux.user_memory import BAD_POINTER, UserMemory
from embedeval_dagster.scenario import (
    Board,
    check,
    expect,
    expect_equal,
    stress,
)

SET, INFO, CONVERT = 0x4010_6301, 0x8010_6302, 0x4004_6303
TABLE = [(-100, 10), (0, 110), (30, 100)]


class Table:
    def __init__(self, board: Board) -> None:
        expect_equal(board.call("init_module"), 0, "the result of loading the module")
        self.file, self.user = board.model(Files).open("caltab"), board.model(UserMemory)

    def set(self, points: list[tuple[int, int]], count: int | None = None) -> int:
        array = self.user.add(b"".join(struct.pack("<iH2x", *point) for point in points))
        request = struct.pack("<QI4x", array, len(points) if count is None else count)
        return self.file.ioctl(SET, self.user.add(request))

    def convert(self, raw: int) -> int:
        return self.file.ioctl(CONVERT, self.user.add(struct.pack("<i", raw)))

    def info(self) -> bytes:
        out = self.user.add(bytes(16))
        expect_equal(self.file.ioctl(INFO, out), 0, "the result of CALTAB_INFO")
        return bytes(self.user.buffers[out])


@check("F8")
def converts(board: Board) -> None:
    table = Table(board)
    expect_equal(table.convert(0), errors.ENODEV, "a conversion without a table")
    expect_equal(table.set(TABLE), 0, "the result of CALTAB_SET")
    for raw, value in ((-500, 10), (-50, 60), (0, 110), (1, 109), (29, 100), (30, 100), (99, 100)):
        expect_equal(table.convert(raw), value, f"the value of {raw}")
    expect_equal(table.file.ioctl(0x6309, 0), errors.ENOTTY, "the result of an unknown command")
    board.call("cleanup_module")
    board.ledger.expect_empty()


@check("C6")
def leaks_no_kernel_memory(board: Board) -> None:
    table = Table(board)
    table.set(TABLE)
    expect_equal(table.info().hex(), struct.pack("<B7xQ", 3, 1).hex(), "what user space receives")


@check("C3")
def spans_the_whole_range(board: Board) -> None:
    table = Table(board)
    expect_equal(table.set([(-(2**31), 0), (2**31 - 1, 65535)]), 0, "the result of CALTAB_SET")
    expect_equal(table.convert(2**30), 49151, "the value of 2^30")


@stress("C1")
def a_refused_table_changes_nothing(board: Board) -> None:
    table = Table(board)
    table.set(TABLE)
    many = [(i, i) for i in range(33)]
    with board.ledger.balanced():
        for points, count in ((many, 33), (many, 2**29 + 2), (many, 1), ([(1, 1), (1, 2)], 2)):
            expect_equal(table.set(points, count), errors.EINVAL, f"a bad table of {count} points")
        expect_equal(table.set(many[:3], 4), errors.EFAULT, "a table that is cut short")
        for command in (SET, INFO, CONVERT):
            expect_equal(table.file.ioctl(command, BAD_POINTER), errors.EFAULT, "a bad address")
    expect_equal((table.convert(-50), table.info()[8]), (60, 1), "the value and the generation")


@stress("D3")
def converts_while_the_table_is_replaced(board: Board) -> None:
    table = Table(board)
    table.set(TABLE)
    value, _ = board.race(
        lambda: table.convert(15), lambda: table.set([(10, 0), (20, 900)]), most=30
    )
    expect(value in (105, 450), f"the value {value} comes from neither table")
