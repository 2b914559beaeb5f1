"""Devices: which exist, and whether they came up."""

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.verdict import Failure

_API, _STATE, _INIT = 8, 12, 20


class Devices(Model):
    def setup(self) -> None:
        # Labels of the board's devices whose drivers failed to initialise.
        self.broken: set[str] = set()
        self._names: dict[int, str] = {}

    def address(self, label: str) -> int:
        return self.board.address_of(f"__device_DT_N_{label}")

    def name(self, device: int) -> str:
        if device not in self._names:
            self._names[device] = self.board.memory.string(self.board.memory.word(device))
        return self._names[device]

    def use(self, device: int, *kinds: str) -> str:
        """For a driver's model: the label of a device, which must be ready and one of its own."""
        name = self.name(device)
        if not name.startswith(kinds):
            raise Failure("wrong_device", "F3", f"{name} was passed to the {kinds[0]} API")
        if name in self.broken:
            raise Failure("device_not_ready", "A1", f"{name} was used, though it is not ready")
        return name

    def start(self, label: str) -> int:
        """Initialise a device that the answer defines, and give its driver's result."""
        device, memory = self.address(label), self.board.memory
        init = memory.word(device + _INIT)
        result = self.board.call(init, device) if init else 0
        memory.pack("B?", memory.word(device + _STATE), min(abs(result), 255), True)
        return result

    def call(self, label: str, slot: int, *arguments: int) -> int:
        """Call the function in this slot of the API of a device that the answer defines."""
        device, word = self.address(label), self.board.memory.word
        return self.board.call(word(word(device + _API) + 4 * slot), device, *arguments)

    @api()
    def device_is_ready(self, device: int) -> bool:
        if not device:
            return False
        if state := self.board.memory.word(device + _STATE):
            return self.board.memory.unpack("B?", state) == (0, True)
        return self.name(device) not in self.broken
