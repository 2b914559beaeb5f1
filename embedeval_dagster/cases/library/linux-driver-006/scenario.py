from embedeval_dagster.grading.sdk.linux.devices import Device
from embedeval_dagster.grading.sdk.linux.i2c import I2cChip
from embedeval_dagster.scenario import (
    Board,
    check,
    expect,
    expect_equal,
    stress,
)


def swapped(word: int) -> int:
    return word >> 8 | (word & 0xFF) << 8


class Thermometer(I2cChip):
    def setup(self) -> None:
        self.page = 1
        self.pages = [{1: 0x1915, 2: 0x5003}, {1: 0xF5FA, 2: 0x280C}]

    def read(self, register: int) -> int:
        return swapped(self.pages[self.page][register]) if register else self.page

    def write(self, register: int, value: int) -> int:
        if register:
            self.pages[self.page][register] = swapped(value)
        else:
            self.page = value & 1
        return 0


def start(board: Board) -> Device:
    board.model(Device).bind("acme,duotemp")
    return board.model(Device)


@check("A9")
def shows_temperatures(board: Board) -> None:
    device = start(board)
    shown = [device.show(name) for name in ("temp0", "temp1", "limit0", "limit1")]
    expect_equal(shown, ["25062\n", "-10062\n", "80000\n", "40000\n"], "what the attributes show")


@check("F8")
def stores_limits(board: Board) -> None:
    device, pages = start(board), board.model(Thermometer).pages
    for text, register in (("30040\n", 0x1E1C), ("-30040\n", 0xE1FC), ("-20", 0x000C)):
        expect_equal(device.store("limit1", text), len(text), f"the result of writing {text!r}")
        expect_equal(hex(pages[1][2]), hex(register), f"LIMIT after writing {text!r}")
    expect(device.store("limit0", "12x\n") < 0, "12x was accepted")
    expect_equal(hex(pages[0][2]), "0x5003", "the other channel's LIMIT")


@check("C3")
def clamps_limits(board: Board) -> None:
    device = start(board)
    for value, register in ((127999, 0x7FF3), (-(2**31), 0x8003), (2**31 - 1, 0x7FF3)):
        device.store("limit0", f"{value}\n")
        expect_equal(hex(board.model(Thermometer).pages[0][2]), hex(register), f"LIMIT for {value}")


@stress("E1")
def reports_bus_errors(board: Board) -> None:
    device = start(board)
    device.show("temp0")
    with board.each_failure() as failure:
        result = device.store("limit1", "1000\n")
    expect_equal(result < 0, bool(failure.struck), "whether the write reports an error")
    expect_equal(device.show("temp1"), "-10062\n", "temp1 afterwards")
    expect_equal(device.show("limit0"), "80000\n", "limit0 afterwards")


@stress("D2")
def channels_do_not_mix(board: Board) -> None:
    device = start(board)
    shown, _ = board.race(
        lambda: device.show("temp0"), lambda: device.store("limit1", "0"), most=10
    )
    expect_equal(shown, "25062\n", "temp0, read while limit1 is written,")
    expect_equal(device.show("limit1"), "0\n", "limit1")
