"""ADC1, clocked at 16 MHz. Its clock is always on."""

import struct
from collections.abc import Sequence

from embedeval_dagster.grading.machine.clock import Timer
from embedeval_dagster.grading.machine.model import Peripheral
from embedeval_dagster.grading.sdk.stm32_hal.dma import Dma2Stream0
from embedeval_dagster.grading.sdk.stm32_hal.rcc import consecutive

_CYCLES_PER_US, _CONVERSION_CYCLES = 16, 12
_SAMPLING_CYCLES = (3, 15, 28, 56, 84, 112, 144, 480)
_EOC, _ON, _DMA, _START = 2, 1, 1 << 8, 1 << 30


class AdcCommon(Peripheral):
    base, size, registers = 0x40012300, 8, consecutive("CSR CCR")


class Adc(Peripheral):
    base, size = 0x40012000, 0x100
    registers = consecutive("SR CR1 CR2 SMPR1 SMPR2") | {"SQR1": 0x2C, "SQR3": 0x34, "DR": 0x4C}
    _converting: Timer | None = None

    @property
    def powered(self) -> bool:
        return bool(self.reg["CR2"] & _ON)

    def measure(self, channel: int, sampling_us: float) -> int | None:
        """A scenario's subclass gives the result of a conversion, or None if it never ends."""
        return 0

    def deliver(self, samples: Sequence[int]) -> None:
        """Triggered conversions, taking no time. They are lost unless DMA is running."""
        stream = self.board.model(Dma2Stream0)
        data = struct.pack(f"<{len(samples)}H", *samples)
        while data and self.powered and self.reg["CR2"] & _DMA and stream.enabled:
            data = stream.to_memory(data)
            self.board.take_interrupts()

    def read(self, name: str) -> int:
        if name == "DR":
            self.reg["SR"] &= ~_EOC
        return self.reg[name]

    def write(self, name: str, value: int) -> None:
        self.reg[name] = self.reg[name] & value if name == "SR" else value & ~_START
        if self._converting and not self.powered:
            self._converting.cancel()
        if name == "CR2" and value & _START and self.powered:
            self._convert(self.reg["SQR3"] & 31)

    def _convert(self, channel: int) -> None:
        times = self.reg["SMPR1" if channel > 9 else "SMPR2"]
        cycles = _SAMPLING_CYCLES[times >> channel % 10 * 3 & 7]
        if (result := self.measure(channel, cycles / _CYCLES_PER_US)) is not None:
            self._converting = self.board.clock.after(
                (cycles + _CONVERSION_CYCLES) // _CYCLES_PER_US + 1,
                lambda: self.reg.update(DR=result, SR=self.reg["SR"] | _EOC),
            )
