"""An I2C controller at 400 kHz, whose calls sleep, and the chips on its bus."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.machine.waiting import WaitQueue
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.devices import Devices

_READ, _STOP, _RESTART = 1, 2, 4
_BYTE_TIME = 23


class I2cChip(Model):
    """A chip with a register pointer, which the first byte of a write sets.

    A scenario's subclass is `eager`, and calls `attach` in its `setup`.
    """

    pointer = 0

    def attach(self, address: int) -> None:
        self.board.model(I2c).chips[address] = self

    def acknowledges(self) -> bool:
        return True

    def write(self, register: int, data: bytes) -> None:
        """Take the bytes that followed the pointer."""

    def read(self, register: int, count: int) -> bytes:
        return bytes(count)


@dataclass
class _Message:
    reads: bool
    # Addresses and lengths. Messages that are not separated on the wire are joined.
    buffers: list[tuple[int, int]] = field(default_factory=list)
    data: bytes = b""

    @property
    def size(self) -> int:
        return sum(size for _, size in self.buffers) if self.reads else len(self.data)


class I2c(Model):
    def setup(self) -> None:
        self.chips: dict[int, I2cChip] = {}
        # Whether a transfer may also fail after its writes, and part of its read, took effect.
        self.fails_late = False
        self.longest_message = 0xFFFF
        self.transfers = 0
        self._busy = False
        self._waiters = WaitQueue(self.board, "the I2C bus")

    @api(isr=False)
    def i2c_transfer(self, device: int, array: int, count: int, address: int) -> int:
        messages: list[_Message] = []
        stopped = True
        for index in range(count):
            buffer, size, flags = self.board.memory.unpack("IIB", array + 12 * index)
            reads = bool(flags & _READ)
            if stopped or flags & _RESTART or messages[-1].reads != reads:
                messages.append(_Message(reads))
            messages[-1].buffers.append((buffer, size))
            messages[-1].data += b"" if reads else self.board.memory.read(buffer, size)
            stopped = bool(flags & _STOP)
        return self._transfer(device, address, *messages)

    @api(isr=False)
    def i2c_write(self, device: int, buffer: int, size: int, address: int) -> int:
        return self._transfer(device, address, _writing(self.board.memory.read(buffer, size)))

    @api(isr=False)
    def i2c_read(self, device: int, buffer: int, size: int, address: int) -> int:
        return self._transfer(device, address, _reading(buffer, size))

    @api(isr=False)
    def i2c_write_read(
        self, device: int, address: int, out: int, out_size: int, buffer: int, size: int
    ) -> int:
        request = _writing(self.board.memory.read(out, out_size))
        return self._transfer(device, address, request, _reading(buffer, size))

    @api(isr=False)
    def i2c_burst_read(self, device: int, address: int, start: int, buffer: int, size: int) -> int:
        return self._transfer(device, address, _writing(bytes([start])), _reading(buffer, size))

    @api(isr=False)
    def i2c_burst_write(self, device: int, address: int, start: int, buffer: int, size: int) -> int:
        data = bytes([start]) + self.board.memory.read(buffer, size)
        return self._transfer(device, address, _writing(data))

    @api(isr=False)
    def i2c_reg_read_byte(self, device: int, address: int, register: int, buffer: int) -> int:
        return self.i2c_burst_read(device, address, register, buffer, 1)

    @api(isr=False)
    def i2c_reg_write_byte(self, device: int, address: int, register: int, value: int) -> int:
        return self._transfer(device, address, _writing(bytes([register, value])))

    @api(isr=False)
    def i2c_reg_update_byte(
        self, device: int, address: int, register: int, mask: int, value: int
    ) -> int:
        """Two transfers, and the bus is free between them."""
        old = self.board.buffer(1)
        if error := self.i2c_reg_read_byte(device, address, register, old):
            return error
        new = old.value("B") & ~mask | value & mask
        return (
            0 if new == old.value("B") else self.i2c_reg_write_byte(device, address, register, new)
        )

    @api(isr=False)
    def i2c_recover_bus(self, device: int) -> int:
        self.board.model(Devices).use(device, "i2c")
        return 0

    def _transfer(self, device: int, address: int, *messages: _Message) -> int:
        self.board.model(Devices).use(device, "i2c")
        if any(message.size > self.longest_message for message in messages):
            return -Errno.EINVAL
        if self._busy:
            self._waiters.wait(None)
        self._busy = True
        self.transfers += 1
        chip = self.chips.get(address)
        if chip is None or not chip.acknowledges() or self.board.fails("i2c_transfer"):
            self.board.scheduler.block("an I2C transfer", _BYTE_TIME)
            result = -Errno.EIO
        else:
            result = self._exchange(chip, messages)
        self._busy = self._waiters.wake_one() is not None
        return result

    def _exchange(self, chip: I2cChip, messages: Sequence[_Message]) -> int:
        broken = self.fails_late and self.board.fails("the end of i2c_transfer")
        for message in messages:
            if message.reads:
                count = (message.size // 2 | 1) if broken else message.size
                data = chip.read(chip.pointer, count).ljust(message.size, b"\xff")
                for buffer, size in message.buffers:
                    self.board.memory.write(buffer, data[:size])
                    data = data[size:]
            elif message.data:
                chip.pointer = message.data[0]
                if message.data[1:]:
                    chip.write(chip.pointer, message.data[1:])
        duration = _BYTE_TIME * sum(message.size + 1 for message in messages)
        self.board.scheduler.block("an I2C transfer", duration)
        return -Errno.EIO if broken else 0


def _writing(data: bytes) -> _Message:
    return _Message(False, data=data)


def _reading(buffer: int, size: int) -> _Message:
    return _Message(True, [(buffer, size)])
