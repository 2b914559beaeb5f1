"""The blocking I2C master calls, at 100 kHz. A scenario's subclass is the device on the bus."""

from embedeval_dagster.grading.machine.clock import MS
from embedeval_dagster.grading.machine.model import Model, api

_OK, _ERROR = 0, 1
_NO_ACKNOWLEDGE, _TIMEOUT, _INVALID_PARAMETER = 0x04, 0x20, 0x200
_ERROR_CODE_OFFSET, _BYTE_TIME = 4, 90


class I2c(Model):
    def acknowledges(self, address: int) -> bool:
        """Whether a device answers to this 7-bit address now."""
        return False

    def written(self, address: int, data: bytes) -> None:
        """The device was sent these bytes, and then a stop or a repeated start."""

    def requested(self, address: int, size: int) -> bytes:
        return b"\xff" * size

    @api("HAL_I2C_Master_Transmit", isr=False)
    def transmit(self, handle: int, device: int, data: int, size: int, timeout: int) -> int:
        return self._transfer(handle, device, self.board.memory.read(data, size), timeout)

    @api("HAL_I2C_Master_Receive", isr=False)
    def receive(self, handle: int, device: int, data: int, size: int, timeout: int) -> int:
        return self._transfer(handle, device, b"", timeout, data, size)

    @api("HAL_I2C_Mem_Write", isr=False)
    def write_memory(
        self, handle: int, device: int, at: int, width: int, data: int, size: int, timeout: int
    ) -> int:
        if not data or not size:
            return self._result(handle, _INVALID_PARAMETER)
        sent = _location(at, width) + self.board.memory.read(data, size)
        return self._transfer(handle, device, sent, timeout)

    @api("HAL_I2C_Mem_Read", isr=False)
    def read_memory(
        self, handle: int, device: int, at: int, width: int, data: int, size: int, timeout: int
    ) -> int:
        if not data or not size:
            return self._result(handle, _INVALID_PARAMETER)
        return self._transfer(handle, device, _location(at, width), timeout, data, size)

    @api("HAL_I2C_IsDeviceReady", isr=False)
    def probe(self, handle: int, device: int, trials: int, _timeout: int) -> int:
        """The trials follow each other at once: the timeout is no pause between them."""
        ready = any(self._address(device) for _ in range(max(trials, 1)))
        return self._result(handle, 0 if ready else _TIMEOUT)

    def _address(self, device: int) -> bool:
        self.board.busy_wait(_BYTE_TIME + 20)
        return self.acknowledges(device >> 1 & 0x7F)

    def _transfer(
        self, handle: int, device: int, sent: bytes, timeout: int, into: int = 0, wanted: int = 0
    ) -> int:
        """The timeout covers the whole transfer, not each byte."""
        if not self._address(device):
            return self._result(handle, _NO_ACKNOWLEDGE)
        duration, allowed = (len(sent) + wanted) * _BYTE_TIME, (timeout + 1) * MS if timeout else 0
        self.board.busy_wait(min(duration, allowed))
        if duration > allowed:
            return self._result(handle, _TIMEOUT)
        if sent:
            self.written(device >> 1 & 0x7F, sent)
        if wanted:
            self.board.memory.write(into, self.requested(device >> 1 & 0x7F, wanted))
        return self._result(handle, 0)

    def _result(self, handle: int, error: int) -> int:
        self.board.memory.set_word(handle + _ERROR_CODE_OFFSET, error)
        return _ERROR if error else _OK


def _location(at: int, width: int) -> bytes:
    return (at & 0xFFFF).to_bytes(2)[-1 if width == 1 else 0 :]
