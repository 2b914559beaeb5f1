from embedeval_dagster.grading.sdk.cmsis.nor import NorDriver
from embedeval_dagster.scenario import Board, check, expect, stress

PAGE, SLOT = 256, 3 * 256
IMAGES, STATE = range(2 * SLOT + PAGE), range(2 * SLOT + PAGE, 2 * SLOT + 3 * PAGE)
OLD = bytes(index % 251 for index in range(SLOT))
NEW = bytes(index * 7 % 241 for index in range(SLOT - 300)).ljust(SLOT, b"\xff")


class Flash(NorDriver):
    pages, page_size, unit = 9, PAGE, 16

    def setup(self) -> None:
        super().setup()
        self.flash.cells[: 2 * SLOT] = OLD + NEW


def boot(board: Board) -> bool:
    """Run the bootloader, and say whether the new image is then the primary one."""
    board.reboot()
    board.call("swap_run")
    slots = board.model(Flash).flash.read(0, 2 * SLOT)
    expect(slots in (OLD + NEW, NEW + OLD), "the slots no longer hold the two images intact")
    return slots == NEW + OLD


def update(board: Board, to_new: bool) -> None:
    board.call("swap_request")
    expect(boot(board) == to_new, "the requested exchange did not take place")


@check("F8")
def exchanges_once_for_each_request(board: Board) -> None:
    expect(not boot(board), "the slots were exchanged without a request")
    for to_new in (True, False, True, False, True):
        update(board, to_new)
        expect(boot(board) == to_new, "the slots were exchanged again at the next boot")


@check("A7")
def idle_boot_leaves_flash_alone(board: Board) -> None:
    update(board, True)
    boot(board)
    flash = board.model(Flash).flash
    before = sum(flash.erase_counts), flash.bytes_programmed
    boot(board)
    expect(before == (sum(flash.erase_counts), flash.bytes_programmed), "an idle boot wore flash")


def interrupted_swap(board: Board, fragile: range, *cuts: int) -> None:
    board.call("swap_request")
    board.reboot()
    board.model(Flash).flash.fragile = fragile
    for most in cuts:
        with board.each_power_cut(most):
            board.call("swap_run")
    expect(boot(board), "the old image is still the primary one, or is so again")


@stress("E3")
def survives_cut_while_copying(board: Board) -> None:
    interrupted_swap(board, IMAGES, 20)


@stress("E3")
def survives_cut_while_recording_progress(board: Board) -> None:
    interrupted_swap(board, STATE, 64)


@stress("E3")
def survives_cut_while_resuming(board: Board) -> None:
    interrupted_swap(board, range(STATE.stop), 5, 4)
    update(board, False)


@stress("E3")
def survives_cut_while_requesting(board: Board) -> None:
    update(board, True)
    with board.each_power_cut(20):
        board.call("swap_request")
    update(board, not boot(board))
