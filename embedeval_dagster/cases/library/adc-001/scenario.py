import struct

from embedeval_dagster.grading.sdk.stm32_hal.adc import Adc
from embedeval_dagster.grading.sdk.stm32_hal.gpio import GpioB
from embedeval_dagster.scenario import (
    MS,
    Board,
    Errno,
    Peripheral,
    check,
    expect,
    expect_equal,
    stress,
)

SWITCH, DIVIDER, REFERENCE, REFERENCE_MV, UNTOUCHED = 1, 3, 17, 1216, 0x5A5A5A5A


class Calibration(Peripheral):
    base, size, registers = 0x1FF0F448, 4, {"WORD": 0}

    def read(self, name: str) -> int:
        return round(4095 * REFERENCE_MV / 3300) << 16


class Inputs(Adc):
    battery, supply = 7400, 3300
    reference = REFERENCE_MV
    dead_channel = -1

    def measure(self, channel: int, sampling_us: float) -> int | None:
        since, connected = self.board.model(GpioB).history[SWITCH][-1]
        millivolts = 0.0
        if channel == REFERENCE:
            millivolts = self.reference * min(1, sampling_us / 10)
        elif channel == DIVIDER and connected:
            settled = min(1, (self.board.now - since) / (3 * MS))
            millivolts = self.battery * 220 / 900 * settled * min(1, sampling_us / 8)
        return None if channel == self.dead_channel else round(4095 * millivolts / self.supply)


def read(board: Board, wanted: int = 0) -> None:
    port, inputs = board.model(GpioB), board.model(Inputs)
    port.make_output(SWITCH, high=False)
    inputs.reg.update(SQR3=8, SMPR1=0, SMPR2=0)
    out = board.buffer(struct.pack("<I", UNTOUCHED))
    expect_equal(board.call("battery_read_mv", out, within=110 * MS), wanted, "the result")
    if wanted:
        expect(out.value() == UNTOUCHED, "a voltage was stored although the call failed")
    else:
        error = abs(out.value() - inputs.battery)
        expect(error <= 10, f"{inputs.battery} mV was read as {out.value()} mV")
    expect(not port.drive(SWITCH), "the divider was left connected")
    expect(not inputs.powered, "the ADC was left enabled")


@check("B5")
def reads_a_low_voltage(board: Board) -> None:
    board.clock.uptime_offset = board.choose([0, 950], "microseconds into a tick:")
    board.model(Inputs).battery = 500
    read(board)


@check("C3")
def reads_any_voltage_on_any_supply(board: Board) -> None:
    inputs = board.model(Inputs)
    for inputs.battery, inputs.supply in [(8400, 2400), (8400, 3600), (6123, 2950), (0, 3300)]:
        read(board)


@stress("E2")
def cleans_up_after_a_dead_conversion(board: Board) -> None:
    inputs = board.model(Inputs)
    inputs.dead_channel = board.choose([DIVIDER, REFERENCE], "no result from channel")
    read(board, -Errno.EIO)
    inputs.dead_channel = -1
    read(board)


@stress("E4")
def distrusts_the_reference(board: Board) -> None:
    inputs = board.model(Inputs)
    for inputs.reference in (0, 950, 2100, 3300):
        read(board, -Errno.EIO)
