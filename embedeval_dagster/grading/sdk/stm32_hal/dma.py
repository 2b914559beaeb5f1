"""DMA streams between a peripheral and memory, behind the data cache. Their clock is always on."""

from collections.abc import Callable
from typing import ClassVar

from embedeval_dagster.grading.machine.model import Peripheral
from embedeval_dagster.grading.sdk.cmsis.nvic import Nvic
from embedeval_dagster.grading.sdk.stm32_hal.rcc import consecutive
from embedeval_dagster.grading.verdict import Failure, Ungraded

# Above the default, so that a scenario can hold the main loop up with a less urgent interrupt.
DRIVER_URGENCY = 1
_EN, _CIRCULAR, _DOUBLE_BUFFER = 1, 1 << 8, 1 << 18
_ERROR, _HALF, _COMPLETE = 8, 16, 32


class Stream(Peripheral):
    size, registers = 24, consecutive("CR NDTR PAR M0AR M1AR FCR")
    irq: ClassVar[int]
    handler: ClassVar[str]

    def setup(self) -> None:
        self.flags = self.total = 0
        self.on_enable: Callable[[], object] = lambda: None
        self.board.model(Nvic).wire(
            self.irq, self.handler, lambda: self.flags & self.reg["CR"] << 1, urgency=DRIVER_URGENCY
        )

    @property
    def enabled(self) -> bool:
        return bool(self.reg["CR"] & _EN and self.reg["NDTR"])

    @property
    def item_size(self) -> int:
        return 1 << (self.reg["CR"] >> 13 & 3)

    @property
    def items_to_next_flag(self) -> int:
        past_half = self.reg["NDTR"] - (self.total - self.total // 2)
        return past_half if past_half > 0 else self.reg["NDTR"]

    def write(self, name: str, value: int) -> None:
        was_on = self.reg["CR"] & _EN
        if name != "CR":
            if not was_on:
                self.reg[name] = value & 0xFFFF if name == "NDTR" else value
            return
        if value & _DOUBLE_BUFFER:
            raise Ungraded("the DMA's double-buffer mode is not modelled")
        self.reg["CR"] = value
        if value & _EN and not was_on:
            if self.reg["M0AR"] % self.item_size:
                detail = f"the DMA buffer is not aligned to its {self.item_size}-byte items"
                raise Failure("dma_alignment", "A4", detail)
            self.total = self.reg["NDTR"]
            self.on_enable()
        elif was_on and not value & _EN:
            self.flags |= _COMPLETE

    def to_memory(self, data: bytes) -> bytes:
        """Store items up to the next flag, and give the rest back."""
        size = min(len(data), self.items_to_next_flag * self.item_size)
        self.board.cache.dma_write(self._address, data[:size])
        self._advance(size // self.item_size)
        return data[size:]

    def from_memory(self) -> bytes:
        item = self.board.cache.dma_read(self._address, self.item_size)
        self._advance(1)
        return item

    def fail(self) -> None:
        """A transfer error stops the stream."""
        self.reg["CR"] &= ~_EN
        self.flags |= _ERROR

    @property
    def _address(self) -> int:
        return self.reg["M0AR"] + (self.total - self.reg["NDTR"]) * self.item_size

    def _advance(self, items: int) -> None:
        self.reg["NDTR"] -= items
        if self.total - self.reg["NDTR"] == self.total // 2:
            self.flags |= _HALF
        if not self.reg["NDTR"]:
            self.flags |= _COMPLETE
            if self.reg["CR"] & _CIRCULAR:
                self.reg["NDTR"] = self.total
            else:
                self.reg["CR"] &= ~_EN


class Dma1Stream5(Stream):
    base, irq, handler = 0x40026088, 16, "DMA1_Stream5_IRQHandler"


class Dma1Stream6(Stream):
    base, irq, handler = 0x400260A0, 17, "DMA1_Stream6_IRQHandler"


class Dma2Stream0(Stream):
    base, irq, handler = 0x40026410, 56, "DMA2_Stream0_IRQHandler"


class Flags(Peripheral):
    """A controller's status and clear registers, which gather its streams' flags."""

    size, registers = 16, consecutive("LISR HISR LIFCR HIFCR")
    # By the register's first letter: the streams that it shows, and at which bit.
    streams: ClassVar[dict[str, dict[type[Stream], int]]]

    def read(self, name: str) -> int:
        shown = self.streams.get(name[0], {}) if name.endswith("ISR") else {}
        return sum(self.board.model(kind).flags << bit for kind, bit in shown.items())

    def write(self, name: str, value: int) -> None:
        if name.endswith("IFCR"):
            for kind, bit in self.streams.get(name[0], {}).items():
                self.board.model(kind).flags &= ~(value >> bit)


class Dma1(Flags):
    base, streams = 0x40026000, {"H": {Dma1Stream5: 6, Dma1Stream6: 16}}


class Dma2(Flags):
    base, streams = 0x40026400, {"L": {Dma2Stream0: 0}}
