"""An SPI controller whose calls sleep, with the lock and chip-select rules of its driver."""

from collections.abc import Callable
from dataclasses import dataclass

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.machine.waiting import WaitQueue
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.grading.sdk.zephyr.gpio import Gpio, Pin
from embedeval_dagster.grading.verdict import Failure

_CPOL, _CPHA, _LSB_FIRST, _HOLD_ON_CS, _LOCK_ON = 2, 4, 1 << 4, 1 << 12, 1 << 13
_ACTIVE_LOW = 1


@dataclass
class SpiChip:
    """It takes part while its chip select is low."""

    select: Pin
    exchange: Callable[[bytes], bytes]
    mode: int = 0
    top_frequency: int = 8_000_000


class Spi(Model):
    def setup(self) -> None:
        self.chips: list[SpiChip] = []
        self.locked = False
        # The driver tells its users apart by the address of their spi_config, not by thread.
        self._owner = self._last_config = 0
        self._waiters = WaitQueue(self.board, "the SPI bus")

    def use_bus(self, chip: SpiChip, duration: int) -> None:
        """Act as another driver that talks to its own chip."""
        self._lock(0)
        self._last_config = 0
        chip.select.drive(False)
        self._selected()
        self.board.scheduler.block("an SPI transfer", duration)
        self._selected()
        chip.select.drive(True)
        self._unlock()

    @api(isr=False)
    def spi_transceive(self, device: int, config: int, tx_set: int, rx_set: int) -> int:
        self.board.model(Devices).use(device, "spi")
        frequency, operation = self.board.memory.unpack("IH", config)
        if not (operation & _LOCK_ON and self.locked and self._owner == config):
            self._lock(config)
        self._last_config = config
        result = -Errno.EINVAL
        if frequency and operation >> 5 & 0x3F == 8:
            self._select(config, True)
            result = self._shift(frequency, operation, self._buffers(tx_set), self._buffers(rx_set))
            if not operation & _HOLD_ON_CS:
                self._select(config, False)
        if not operation & _LOCK_ON:
            self._unlock()
        return result

    @api(isr=False)
    def spi_release(self, device: int, config: int) -> int:
        self.board.model(Devices).use(device, "spi")
        if config != self._last_config:
            return -Errno.EINVAL
        self._select(config, False)
        self._unlock()
        return 0

    def _shift(
        self, frequency: int, operation: int, tx: list[tuple[int, int]], rx: list[tuple[int, int]]
    ) -> int:
        memory = self.board.memory
        if self.board.fails("spi_transceive"):
            return -Errno.EIO
        sent = b"".join(memory.read(buffer, size) if buffer else bytes(size) for buffer, size in tx)
        sent = sent.ljust(sum(size for _, size in rx), b"\0")
        received = b"\xff" * len(sent)
        if chip := self._selected():
            mode = 2 * bool(operation & _CPOL) + bool(operation & _CPHA)
            if mode != chip.mode or operation & _LSB_FIRST or frequency > chip.top_frequency:
                raise Failure("spi_format", "A9", "the chip cannot follow this SPI mode or clock")
            received = chip.exchange(sent)
        self.board.scheduler.block("an SPI transfer", 10 + 8_000_000 * len(sent) // frequency)
        for buffer, size in rx:
            if buffer:
                memory.write(buffer, received[:size])
            received = received[size:]
        return 0

    def _selected(self) -> SpiChip | None:
        chips = [chip for chip in self.chips if not chip.select.level]
        if len(chips) > 1:
            raise Failure("bus_collision", "F3", "two chips were selected during an SPI transfer")
        return chips[0] if chips else None

    def _select(self, config: int, active: bool) -> None:
        port, number, flags = self.board.memory.unpack("IBxH", config + 8)
        if port:
            pin = self.board.model(Gpio).pin(self.board.model(Devices).name(port), number)
            before, pin.output, pin.latch = pin.level, True, active ^ bool(flags & _ACTIVE_LOW)
            pin.settle(before)

    def _buffers(self, buffer_set: int) -> list[tuple[int, int]]:
        memory = self.board.memory
        array, count = memory.unpack("II", buffer_set) if buffer_set else (0, 0)
        return [(memory.word(array + 8 * i), memory.word(array + 8 * i + 4)) for i in range(count)]

    def _lock(self, config: int) -> None:
        if self.locked:
            self._waiters.wait(None)
        self.locked, self._owner = True, config

    def _unlock(self) -> None:
        self._owner = 0
        self.locked = self._waiters.wake_one() is not None
