"""GPIO: two ports on the chip, and an expander whose calls sleep and can fail."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.grading.verdict import Failure

_ACTIVE_LOW, _PULL_UP = 1, 1 << 4
_OUTPUT, _INIT_LOW, _INIT_HIGH, _INIT_LOGICAL = (1 << bit for bit in range(17, 21))
_INT_ENABLE, _INT_LOGICAL, _INT_EDGE, _INT_LOW, _INT_HIGH = (1 << bit for bit in range(22, 27))
_INT_DISABLE, _INT_MASK = 1 << 21, 0x3F << 21
_EXPANDER_CALL = 100


@dataclass
class Pin:
    """Levels here are electrical: True is high."""

    configured: bool = False
    output: bool = False
    inverted: bool = False
    pulled_up: bool = False
    latch: bool = False
    # What the outside world drives or pulls it to, if anything.
    outside: bool | None = None
    triggers: frozenset[bool] = frozenset()
    on_edges: bool = True
    edge_seen: bool = False
    # Called with the new level after each change.
    watcher: Callable[[bool], object] | None = None

    @property
    def level(self) -> bool:
        if self.output:
            return self.latch
        return self.pulled_up if self.outside is None else self.outside

    @property
    def interrupting(self) -> bool:
        return self.edge_seen if self.on_edges else self.level in self.triggers

    def drive(self, level: bool) -> None:
        """Set the level from outside the chip."""
        before, self.outside = self.level, level
        self.settle(before)

    def settle(self, before: bool) -> None:
        if (level := self.level) != before:
            self.edge_seen |= level in self.triggers
            if self.watcher:
                self.watcher(level)


class Gpio(Model):
    def setup(self) -> None:
        self.has_level_interrupts = True
        self._pins: dict[tuple[str, int], Pin] = defaultdict(Pin)
        self._callbacks: dict[int, list[int]] = defaultdict(list)
        self._armed: dict[tuple[int, int], Pin] = {}
        self.board.interrupts.connect(
            self._handle_interrupt, lambda: any(pin.interrupting for pin in self._armed.values())
        )

    def pin(self, port: str, number: int) -> Pin:
        return self._pins[port, number]

    @api()
    def gpio_pin_configure(self, port: int, number: int, flags: int) -> int:
        if flags & _INT_MASK:
            raise Failure("gpio_flags", "F3", "gpio_pin_configure asserts on interrupt flags")
        if isinstance(pin := self._reach(port, number), int):
            return pin
        before = pin.level
        pin.configured, pin.output = True, bool(flags & _OUTPUT)
        pin.inverted, pin.pulled_up = bool(flags & _ACTIVE_LOW), bool(flags & _PULL_UP)
        if flags & (_INIT_LOW | _INIT_HIGH):
            pin.latch = bool(flags & _INIT_HIGH) ^ bool(flags & _INIT_LOGICAL and pin.inverted)
        pin.settle(before)
        return 0

    @api()
    def gpio_pin_interrupt_configure(self, port: int, number: int, flags: int) -> int:
        if bool(flags & _INT_ENABLE) == bool(flags & _INT_DISABLE):
            raise Failure(
                "gpio_flags", "F3", "a pin's interrupt must be either enabled or disabled"
            )
        if isinstance(pin := self._reach(port, number), int):
            return pin
        enabled, on_edges = bool(flags & _INT_ENABLE), bool(flags & _INT_EDGE)
        if enabled and not on_edges and not self.has_level_interrupts:
            return -Errno.ENOTSUP
        swapped = bool(flags & _INT_LOGICAL) and pin.inverted
        levels = [level for level, bit in ((False, _INT_LOW), (True, _INT_HIGH)) if flags & bit]
        pin.triggers = frozenset(level ^ swapped for level in levels if enabled)
        pin.on_edges, pin.edge_seen = on_edges, False
        self._armed[port, number] = pin
        return 0

    @api()
    def gpio_pin_get(self, port: int, number: int) -> int:
        return self._get(port, number, logical=True)

    @api()
    def gpio_pin_get_raw(self, port: int, number: int) -> int:
        return self._get(port, number, logical=False)

    @api()
    def gpio_pin_set(self, port: int, number: int, value: bool) -> int:
        return self._set(port, number, lambda pin: value ^ pin.inverted)

    @api()
    def gpio_pin_set_raw(self, port: int, number: int, value: bool) -> int:
        return self._set(port, number, lambda _: value)

    @api()
    def gpio_pin_toggle(self, port: int, number: int) -> int:
        return self._set(port, number, lambda pin: not pin.latch)

    @api()
    def gpio_add_callback(self, port: int, callback: int) -> int:
        self.gpio_remove_callback(port, callback)
        self._callbacks[port].insert(0, callback)
        return 0

    @api()
    def gpio_remove_callback(self, port: int, callback: int) -> int:
        self.board.model(Devices).use(port, "gpio", "expander")
        if callback not in self._callbacks[port]:
            return -Errno.EINVAL
        self._callbacks[port].remove(callback)
        return 0

    def _reach(self, port: int, number: int) -> Pin | int:
        """The pin, or the error with which its driver answers."""
        name = self.board.model(Devices).use(port, "gpio", "expander")
        if name.startswith("expander"):
            if self.board.in_interrupt:
                return -Errno.EAGAIN
            self.board.scheduler.block("the GPIO expander", _EXPANDER_CALL)
            if self.board.fails("a GPIO expander access"):
                return -Errno.EIO
        return self.pin(name, number)

    def _get(self, port: int, number: int, logical: bool) -> int:
        if isinstance(pin := self._reach(port, number), int):
            return pin
        if not pin.configured:
            raise Failure("pin_not_configured", "A1", f"pin {number} was read but never configured")
        return pin.level ^ (logical and pin.inverted)

    def _set(self, port: int, number: int, level_of: Callable[[Pin], bool]) -> int:
        if isinstance(pin := self._reach(port, number), int):
            return pin
        before, pin.latch = pin.level, level_of(pin)
        pin.settle(before)
        return 0

    def _handle_interrupt(self) -> None:
        for (port, number), pin in list(self._armed.items()):
            if pin.interrupting:
                pin.edge_seen = False
                for callback in list(self._callbacks[port]):
                    _, handler, mask = self.board.memory.unpack("3I", callback)
                    if mask >> number & 1:
                        self.board.invoke(handler, port, callback, 1 << number)
