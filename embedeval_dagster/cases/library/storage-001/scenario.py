from embedeval_dagster.grading.sdk.cmsis.nor import NorDriver
from embedeval_dagster.scenario import Board, Errno, api, check, expect, expect_equal, stress

PAGE = 128
# More than two pages can hold, so that each page is filled and one is used again.
POSITIONS = [(-1) ** index * (index * 0x01234567 % 2**31) for index in range(1, 35)]


class Flash(NorDriver):
    """Faults strike where the work moves to another page, and in the next three operations."""

    pages, page_size, unit = 2, PAGE, 8
    page, exposed, moves = -1, 0, 0

    def dip_during(self, name: str, page: int) -> bool:
        moved = page != self.page or name == "nor_erase"
        self.moves += page != self.page
        self.page, self.exposed = page, 4 if moved else self.exposed - 1
        self.flash.fragile = range(2 * PAGE if self.exposed > 0 else 0)
        return self.exposed > 0 and self.board.fails(name)

    @api()
    def nor_program(self, offset: int, source: int, size: int) -> int:
        if self.dip_during("nor_program", offset // PAGE):
            return -Errno.EIO
        if self.exposed > 0 and self.board.fails("nor_program"):
            data = self.board.memory.read(source, size)
            self.flash.program(offset, data[:-3] + b"\xff" * 3)
            return -Errno.EIO
        return super().nor_program(offset, source, size)

    @api()
    def nor_erase(self, offset: int) -> int:
        failed = self.dip_during("nor_erase", offset // PAGE)
        return -Errno.EIO if failed else super().nor_erase(offset)


def load(board: Board) -> int | None:
    position = board.buffer(4)
    return position.value("i") if board.call("position_load", position) & 1 else None


def restart(board: Board) -> int | None:
    board.reboot()
    board.call("position_init")
    return load(board)


def store(board: Board, *positions: int) -> None:
    for position in positions:
        expect_equal(board.call("position_store", position), 0, "the result of a store")
    expect_equal(load(board), positions[-1], "the position after a store")
    expect_equal(restart(board), positions[-1], "the position after a store and a reset")


@check("F8")
def keeps_any_position(board: Board) -> None:
    expect_equal(restart(board), None, "the position on a new device")
    for position in (-1, 0, 5, 5, -(2**31), 2**31 - 1, -1):
        store(board, position)


@check("A7")
def spares_the_flash(board: Board) -> None:
    restart(board)
    for position in POSITIONS * 2:
        store(board, position)
    erases = sum(board.model(Flash).flash.erase_counts)
    expect(erases <= 2 + 2 * len(POSITIONS) // 5, f"68 stores took {erases} erases")


@stress("E3")
def survives_power_loss(board: Board) -> None:
    flash = board.model(Flash)
    old = new = restart(board)
    with board.each_power_cut(56):
        for new in POSITIONS:
            board.call("position_store", new)
            old = new
            if flash.moves >= 3 and flash.exposed <= 0:
                break
    found = restart(board)
    expect(found in (old, new), f"the position is {found}, neither {old} nor {new}")
    store(board, 1234)


@stress("E1")
def survives_a_failed_operation(board: Board) -> None:
    reset_at_once = board.choose([True, False], "reset after the failure:")
    allowed = [restart(board)]
    with board.each_failure("nor_program", "nor_erase", most=20) as failure:
        for position in POSITIONS:
            saved = board.call("position_store", position) == 0
            allowed = [position] if saved else [*allowed, position]
            if failure.struck:
                break
    found = restart(board) if reset_at_once else load(board)
    expect(found in allowed, f"the position is {found}, not one of {allowed}")
    store(board, 1234)
