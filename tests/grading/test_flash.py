import pytest
from support.firmware import run

from embedeval_dagster.grading.machine.flash import NorFlash
from embedeval_dagster.scenario import expect_equal

NO_CODE = "int unused;"


def test_programming_only_clears_bits_and_erasing_wears_a_page():
    def body(board):
        flash = NorFlash(board, size=64, page_size=32)
        flash.program(32, b"\x0f\xff\x00\xaa")
        flash.program(32, b"\xf1\x12\xff\xff")
        expect_equal(flash.read(32, 5), b"\x01\x12\x00\xaa\xff", "the cells")
        flash.erase(32, 32)
        expect_equal((flash.is_blank(0, 64), flash.erase_counts), (True, [0, 1]), "the state")

    assert run("cmsis", NO_CODE, body).outcome == "pass"


@pytest.mark.parametrize(
    ("misuse", "check"),
    [
        (lambda flash: flash.program(2, bytes(4)), "flash_misuse"),
        (lambda flash: flash.program(0, bytes(3)), "flash_misuse"),
        (lambda flash: flash.erase(16, 32), "flash_misuse"),
        (lambda flash: flash.read(60, 5), "flash_misuse"),
        (lambda flash: [flash.program(0, bytes(4)) for _ in range(2)], "flash_not_erased"),
    ],
)
def test_misuse_fails_the_answer(misuse, check):
    verdict = run("cmsis", NO_CODE, lambda board: misuse(NorFlash(board, 64, 32, write_once=True)))
    assert check in verdict.failed_checks


def test_a_cut_tears_one_unit_and_leaves_later_ones_blank():
    outcomes = set()

    def body(board):
        flash = NorFlash(board, size=4, page_size=4, unit=2)
        with board.each_power_cut():
            flash.program(0, bytes(4))
        outcomes.add(flash.cells.hex())

    assert run("cmsis", NO_CODE, body).outcome == "pass"
    torn = ["ffff", "00ff", "ff00", "5a5a"]
    assert outcomes == {"00000000", *(f"{t}ffff" for t in torn), *(f"0000{t}" for t in torn)}
