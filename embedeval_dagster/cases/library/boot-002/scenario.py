from contextlib import suppress
from random import Random

from embedeval_dagster.grading.sdk.cmsis.nor import NorDriver
from embedeval_dagster.scenario import Board, Reset, api, check, expect, stress

PAGE, SLOT = 256, 3 * 256
IMAGES, STATE = range(2 * SLOT + PAGE), range(2 * SLOT + PAGE, 2 * SLOT + 2 * PAGE)
OLD = bytes(index % 251 for index in range(SLOT))
NEW = bytes(index * 7 % 241 for index in range(SLOT - 300)).ljust(SLOT, b"\xff")


class Flash(NorDriver):
    """On an unsteady supply, cuts favour the erase of the state page and come in runs."""

    pages, page_size, unit = 8, PAGE, 16
    unsteady = False
    shaky = 0

    def setup(self) -> None:
        super().setup()
        self.flash.cells[: 2 * SLOT] = OLD + NEW
        self.random = Random(2)
        self.cuts: list[str] = []

    def risk_power(self, offset: int, data: bytes | None) -> None:
        self.shaky -= 1
        chance = 0.6 if data is None and offset in STATE else 0.4 if self.shaky > 0 else 0.01
        if self.unsteady and self.random.random() < chance:
            self.shaky = 3
            self.cuts.append(f"the {'erase' if data is None else 'write'} of {offset:#x}")
            self.leave_unfinished(offset, data, self.random)
            raise Reset("power was lost")

    @api()
    def nor_program(self, offset: int, source: int, size: int) -> int:
        self.risk_power(offset, self.board.memory.read(source, size))
        return super().nor_program(offset, source, size)

    @api()
    def nor_erase(self, offset: int) -> int:
        self.risk_power(offset, None)
        return super().nor_erase(offset)

    @property
    def slots(self) -> bytes:
        return self.flash.read(0, 2 * SLOT)

    def expect(self, condition: bool, otherwise: str) -> None:
        story = f" (power was last lost in {', then '.join(self.cuts[-3:])})" if self.cuts else ""
        expect(condition, otherwise + story)


def finishes(board: Board, function: str) -> bool:
    with suppress(Reset):
        board.call(function)
        return True
    return False


def boot(board: Board, before: bytes) -> bool:
    """Boot until the bootloader gets through, and say whether these slots were exchanged."""
    flash = board.model(Flash)
    for attempt in range(40):
        flash.unsteady &= attempt < 30
        board.reboot()
        if finishes(board, "swap_run"):
            break
    intact = flash.slots in (before, before[SLOT:] + before[:SLOT])
    flash.expect(intact, "the slots no longer hold the two images intact")
    return flash.slots != before


def update(board: Board) -> bool:
    flash = board.model(Flash)
    before = flash.slots
    requested = finishes(board, "swap_request")
    exchanged = boot(board, before)
    flash.expect(exchanged or not requested, "the requested exchange was not made exactly once")
    return exchanged


def idle_boot(board: Board) -> None:
    flash = board.model(Flash)
    flash.expect(not boot(board, flash.slots), "the slots were exchanged without a request")


@check("F8")
def exchanges_once_for_each_request(board: Board) -> None:
    idle_boot(board)
    for _ in range(3):
        update(board)
        idle_boot(board)


@check("A7")
def idle_boot_leaves_flash_alone(board: Board) -> None:
    idle_boot(board)
    update(board)
    idle_boot(board)
    flash = board.model(Flash).flash
    before = sum(flash.erase_counts), flash.bytes_programmed
    idle_boot(board)
    expect(before == (sum(flash.erase_counts), flash.bytes_programmed), "an idle boot wore flash")


def interrupted_swap(board: Board, fragile: range, most: int) -> None:
    idle_boot(board)
    board.call("swap_request")
    board.reboot()
    board.model(Flash).flash.fragile = fragile
    with board.each_power_cut(most):
        board.call("swap_run")
    expect(boot(board, OLD + NEW), "the old image is still the primary one, or is so again")


@stress("E3")
def survives_cut_while_copying(board: Board) -> None:
    interrupted_swap(board, IMAGES, 9)


@stress("E3")
def survives_cut_while_recording_progress(board: Board) -> None:
    interrupted_swap(board, STATE, 11)


@stress("E3")
def survives_an_unsteady_supply(board: Board) -> None:
    flash = board.model(Flash)
    idle_boot(board)
    for version in range(20):
        for _ in range(6):
            flash.unsteady = True
            if update(board):
                break
        if version % 3 == 2:
            # A new release shares one page with the running one.
            image = bytearray(flash.random.randbytes(SLOT))
            image[PAGE : 2 * PAGE] = flash.slots[PAGE : 2 * PAGE]
            flash.flash.cells[SLOT : 2 * SLOT] = image
            idle_boot(board)
