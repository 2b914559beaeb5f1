from embedeval_dagster.grading.sdk.zephyr.i2c import I2c, I2cChip
from embedeval_dagster.scenario import Board, Errno, check, expect, expect_equal, stress

PAGE, STATUS, SETTING = 0x00, 0x10, 0x21


class Pmic(I2cChip):
    eager = True
    page, page_accesses = 2, 0

    def setup(self) -> None:
        self.attach(0x58)
        self.board.model(I2c).fails_late = True
        self.pages = [bytearray([0xA0 + page] * 256) for page in range(4)]

    def read(self, register: int, count: int) -> bytes:
        self.page_accesses += register == PAGE
        return bytes([self.page if register == PAGE else self.pages[self.page][register]]) * count

    def write(self, register: int, data: bytes) -> None:
        registers, value = self.pages[self.page], data[0]
        if register == PAGE:
            self.page, self.page_accesses = value & 3, self.page_accesses + 1
        elif register == STATUS:
            registers[STATUS] = value & 0xF0 | registers[STATUS] & 0x0F & ~value
        else:
            registers[register] = value


def read(board: Board, page: int, register: int = SETTING) -> int:
    value = board.buffer(1)
    return board.call("pmic_read", page, register, value) or value.value("B")


def update(board: Board, page: int, register: int, mask: int, value: int) -> int:
    """Gives what the register holds afterwards."""
    expect_equal(board.call("pmic_update", page, register, mask, value), 0, "the result")
    return board.model(Pmic).pages[page][register]


@check("C6")
def reaches_each_page(board: Board) -> None:
    for page in (0, 3, 1, 2):
        expect_equal(read(board, page), 0xA0 + page, f"the value from page {page}")
    expect_equal(update(board, 1, SETTING, 0x3C, 0x57), 0x95, "the register after the update")


@check("F8")
def selects_a_page_once(board: Board) -> None:
    chip = board.model(Pmic)
    read(board, 1)
    chip.page_accesses, chip.pages[1][SETTING] = 0, 0x40
    expect_equal(update(board, 1, SETTING, 0x01, 0x01), 0x41, "the register after the update")
    expect_equal(read(board, 1), 0x41, "the value read")
    expect_equal(chip.page_accesses, 0, "the number of further transfers spent on PAGE")


@check("E8")
def refuses_bad_addresses(board: Board) -> None:
    for page, register in ((4, SETTING), (255, SETTING), (1, PAGE)):
        results = read(board, page, register), board.call("pmic_update", page, register, 3, 3)
        expect(set(results) == {-Errno.EINVAL}, f"page {page}, register {register} gave {results}")


@check("A2")
def keeps_other_fault_flags(board: Board) -> None:
    board.model(Pmic).pages[0][STATUS] = 0x5F
    expect_equal(update(board, 0, STATUS, 0x30, 0x2F), 0x6F, "register 0x10 after a new setting")
    expect_equal(update(board, 0, STATUS, 0x03, 0x01), 0x6E, "register 0x10 after clearing a flag")
    board.model(Pmic).pages[0][STATUS] = 0x61
    expect_equal(update(board, 0, STATUS, 0x01, 0x01), 0x60, "register 0x10 after its last flag")


@stress("E7")
def finds_page_after_error(board: Board) -> None:
    then = board.choose([1, 3], "then page")
    read(board, 1)
    with board.each_failure():
        result = board.call("pmic_update", 3, SETTING, 0xF0, 0x50)
    pages = board.model(Pmic).pages
    expect(result == -Errno.EIO or pages[3][SETTING] == 0x53, f"a failed update gave {result}")
    expect(pages[3][SETTING] in (0xA3, 0x53), "a failed update changed bits outside its mask")
    expect_equal(pages[1][SETTING], 0xA1, "the same register on the old page")
    expect_equal(read(board, then, 0x22), 0xA0 + then, f"the value from page {then}")


@stress("D2")
def serves_two_threads(board: Board) -> None:
    other = board.choose([0, 1], "the other thread uses page")
    board.race(
        lambda: update(board, 0, SETTING, 0x04, 0x04),
        lambda: update(board, other, SETTING, 0x08, 0x08),
        most=6,
    )
    values = [page[SETTING] for page in board.model(Pmic).pages[:2]]
    expect_equal(values, [0xA4, 0xA9] if other else [0xAC, 0xA1], "the register on pages 0 and 1")
