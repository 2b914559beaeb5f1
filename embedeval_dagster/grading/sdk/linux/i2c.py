"""SMBus transfers to one chip. A scenario subclasses this to be the chip."""

from collections import defaultdict

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.locking import might_sleep

_TRANSFER_US = 400


class I2cChip(Model):
    def setup(self) -> None:
        self.registers: dict[int, int] = defaultdict(int)

    def read(self, register: int) -> int:
        """The register's value, or an error."""
        return self.registers[register]

    def write(self, register: int, value: int) -> int:
        self.registers[register] = value
        return 0

    def _transferred(self, result: int) -> int:
        might_sleep(self.board, "an I2C transfer")
        self.board.scheduler.block("the I2C bus", _TRANSFER_US)
        return result

    @api("i2c_smbus_read_byte_data", "i2c_smbus_read_word_data", fails=errors.EREMOTEIO)
    def read_data(self, _client: int, register: int) -> int:
        return self._transferred(self.read(register))

    @api("i2c_smbus_write_byte_data", "i2c_smbus_write_word_data", fails=errors.EREMOTEIO)
    def write_data(self, _client: int, register: int, value: int) -> int:
        return self._transferred(self.write(register, value))
