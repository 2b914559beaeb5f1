"""Clock gates and bus frequencies."""

from collections.abc import Callable
from typing import ClassVar

from embedeval_dagster.grading.machine.clock import CPU_HZ
from embedeval_dagster.grading.machine.model import Peripheral, api


def consecutive(names: str) -> dict[str, int]:
    return {name: 4 * index for index, name in enumerate(names.split())}


class Rcc(Peripheral):
    base = 0x40023800
    registers = {"APB1RSTR": 0x20, "AHB1ENR": 0x30, "APB1ENR": 0x40, "APB2ENR": 0x44}

    def setup(self) -> None:
        # What each bit of APB1RSTR resets.
        self.resets: dict[int, Callable[[], None]] = {}

    def write(self, name: str, value: int) -> None:
        self.reg[name] = value
        for bit, reset in self.resets.items():
            if name == "APB1RSTR" and value >> bit & 1:
                reset()

    @api("HAL_RCC_GetSysClockFreq", "HAL_RCC_GetHCLKFreq", "HAL_RCC_GetPCLK2Freq")
    def core_frequency(self) -> int:
        return CPU_HZ

    @api("HAL_RCC_GetPCLK1Freq")
    def slow_bus_frequency(self) -> int:
        return CPU_HZ // 2


class Gated(Peripheral):
    """Reads as zero and ignores writes while its clock is off."""

    # The RCC register and bit.
    gate: ClassVar[tuple[str, int]]

    @property
    def clocked(self) -> bool:
        register, bit = self.gate
        return bool(self.board.model(Rcc).reg[register] >> bit & 1)

    def switch_clock_on(self) -> None:
        register, bit = self.gate
        self.board.model(Rcc).reg[register] |= 1 << bit

    def load(self, offset: int, size: int) -> int:
        return super().load(offset, size) if self.clocked else 0

    def store(self, offset: int, size: int, value: int) -> None:
        if self.clocked:
            super().store(offset, size, value)
