"""The I2C master driver, on a bus that the application has created."""

from dataclasses import dataclass

from embedeval_dagster.grading.machine.arguments import I32
from embedeval_dagster.grading.machine.clock import MS, SECOND
from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.machine.waiting import Mutex
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.freertos.kernel import KernelModel


@dataclass
class Device:
    address: int
    speed: int


class I2c(KernelModel):
    def setup(self) -> None:
        self.bus = self.kernel.create(self, 64)
        # While set, a target holds the clock low and no transfer ends.
        self.stuck = False
        self._lock = Mutex(self.board, recursive=False)

    def written(self, address: int, data: bytes) -> bool:
        """A scenario overrides this and `read` with its targets. False is no acknowledge."""
        return False

    def read(self, address: int, size: int) -> bytes | None:
        return None

    @api(isr=False, fails=Err.NO_MEM)
    def i2c_master_bus_add_device(self, bus: int, config: int, out: int) -> int:
        device = Device(*self.board.memory.unpack("4xH2xI", config))
        if bus != self.bus or not device.speed:
            return Err.INVALID_ARG
        self.board.memory.set_word(out, self.kernel.create(device, 32))
        return Err.OK

    @api(isr=False)
    def i2c_master_bus_rm_device(self, handle: int) -> int:
        self.kernel.find(handle, Device)
        self.kernel.destroy(handle)
        return Err.OK

    @api(isr=False)
    def i2c_master_bus_reset(self) -> int:
        return Err.OK

    @api(isr=False)
    def i2c_master_probe(self, _bus: int, address: int) -> int:
        return Err.OK if self.written(address, b"") else Err.NOT_FOUND

    @api(isr=False, fails=Err.INVALID_STATE)
    def i2c_master_transmit(self, handle: int, data: int, size: int, timeout: I32) -> int:
        return self.transfer(handle, data, size, 0, 0, timeout)

    @api(isr=False, fails=Err.INVALID_STATE)
    def i2c_master_receive(self, handle: int, data: int, size: int, timeout: I32) -> int:
        return self.transfer(handle, 0, 0, data, size, timeout)

    @api("i2c_master_transmit_receive", isr=False, fails=Err.INVALID_STATE)
    def transfer(
        self, handle: int, out: int, out_size: int, into: int, in_size: int, timeout: I32
    ) -> int:
        if not handle or not out_size + in_size:
            return Err.INVALID_ARG
        device = self.kernel.find(handle, Device)
        if 0 <= timeout * MS < self.kernel.config.tick_us:
            # The driver rounds down to ticks, so it gives up before the transfer has ended.
            return Err.INVALID_STATE
        if self.stuck:
            self.board.wait(lambda: False, None if timeout < 0 else timeout * MS, "the I2C bus")
            return Err.INVALID_STATE
        self._lock.lock(None)
        byte_time = 9 * SECOND // device.speed
        acknowledged = True
        if out_size:
            self.kernel.sleep((1 + out_size) * byte_time)
            acknowledged = self.written(device.address, self.board.memory.read(out, out_size))
        if in_size and acknowledged:
            self.kernel.sleep(byte_time)
            reply = self.read(device.address, in_size)
            acknowledged = reply is not None
            if reply is not None:
                self.kernel.sleep(in_size * byte_time)
                self.board.memory.write(into, reply)
        self._lock.unlock()
        return Err.OK if acknowledged else Err.INVALID_STATE
