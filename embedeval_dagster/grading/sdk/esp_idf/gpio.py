"""The GPIO driver and its shared interrupt service."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.verdict import Failure, Ungraded

_PIN_COUNT = 22
_INPUT, _OUTPUT = 1, 2


class Trigger(IntEnum):
    NONE, RISING, FALLING, ANY_EDGE, LOW, HIGH = range(6)


@dataclass
class Pin:
    mode: int = 0
    latch: bool = False
    outside: bool = False
    trigger: int = Trigger.NONE
    enabled: bool = False
    edge_seen: bool = False
    taken_by_peripheral: bool = False
    handler: tuple[int, int] | None = None
    # A scenario's hardware, told of each change of what the pin drives.
    watcher: Callable[[bool], object] = lambda level: None

    @property
    def driven_high(self) -> bool:
        return bool(self.mode & _OUTPUT) and self.latch

    @property
    def reading(self) -> bool:
        """A pin whose input is not enabled reads low, even if it drives high."""
        return bool(self.mode & _INPUT) and (self.latch if self.mode & _OUTPUT else self.outside)

    @property
    def requesting(self) -> bool:
        at_level = self.trigger == (Trigger.HIGH if self.reading else Trigger.LOW)
        return self.enabled and (self.edge_seen or at_level)


class Gpio(Model):
    def setup(self) -> None:
        self.pins: dict[int, Pin] = {}
        self.service_installed = False
        self.board.interrupts.connect(self._dispatch, self._requested)

    def pin(self, number: int) -> Pin:
        if number >= _PIN_COUNT:
            raise Failure("bad_pin", "F3", f"this chip has no GPIO {number}")
        return self.pins.setdefault(number, Pin())

    def drive(self, number: int, level: bool) -> None:
        """For scenarios: set the level that the outside world puts on a pin."""
        pin = self.pin(number)
        before, pin.outside = pin.reading, level
        edge = Trigger.RISING if level else Trigger.FALLING
        if pin.reading != before and pin.trigger in (edge, Trigger.ANY_EDGE):
            pin.edge_seen = True

    @api(isr=False)
    def gpio_config(self, config: int) -> int:
        mask, mode, _, _, trigger = self.board.memory.unpack("Q4I", config)
        if not 0 < mask < 1 << _PIN_COUNT:
            return Err.INVALID_ARG
        for number in range(_PIN_COUNT):
            if mask >> number & 1:
                self._configure(number, mode, trigger)
        return Err.OK

    @api(isr=False)
    def gpio_reset_pin(self, number: int) -> int:
        return self._configure(number, 0, Trigger.NONE)

    @api()
    def gpio_set_direction(self, number: int, mode: int) -> int:
        if self.pin(number).taken_by_peripheral:
            raise Ungraded("taking a pin back from a peripheral is not modelled")
        return self._output(self.pin(number), mode, self.pin(number).latch)

    @api()
    def gpio_set_level(self, number: int, level: bool) -> int:
        return self._output(self.pin(number), self.pin(number).mode, level)

    @api()
    def gpio_get_level(self, number: int) -> int:
        return self.pin(number).reading

    @api(
        "gpio_set_pull_mode",
        "gpio_pullup_en",
        "gpio_pullup_dis",
        "gpio_pulldown_en",
        "gpio_pulldown_dis",
    )
    def set_pull(self) -> int:
        """Inputs are always driven here."""
        return Err.OK

    @api()
    def gpio_set_intr_type(self, number: int, trigger: int) -> int:
        self.pin(number).trigger = trigger
        return Err.OK

    @api()
    def gpio_intr_enable(self, number: int) -> int:
        pin = self.pin(number)
        pin.enabled, pin.edge_seen = True, False
        return Err.OK

    @api()
    def gpio_intr_disable(self, number: int) -> int:
        self.pin(number).enabled = False
        return Err.OK

    @api(isr=False)
    def gpio_install_isr_service(self) -> int:
        before, self.service_installed = self.service_installed, True
        return Err.INVALID_STATE if before else Err.OK

    @api(isr=False)
    def gpio_uninstall_isr_service(self) -> None:
        self.service_installed = False
        for pin in self.pins.values():
            pin.handler = None

    @api()
    def gpio_isr_handler_add(self, number: int, handler: int, argument: int) -> int:
        if not self.service_installed:
            return Err.INVALID_STATE
        self.pin(number).handler = handler, argument
        return self.gpio_intr_enable(number)

    @api()
    def gpio_isr_handler_remove(self, number: int) -> int:
        if not self.service_installed:
            return Err.INVALID_STATE
        self.pin(number).handler = None
        return self.gpio_intr_disable(number)

    def _configure(self, number: int, mode: int, trigger: int) -> int:
        pin = self.pin(number)
        pin.trigger, pin.enabled, pin.edge_seen = trigger, trigger != Trigger.NONE, False
        return self.gpio_set_direction(number, mode)

    def _output(self, pin: Pin, mode: int, latch: bool) -> int:
        before, pin.mode, pin.latch = pin.driven_high, mode, latch
        if pin.driven_high != before:
            pin.watcher(pin.driven_high)
        return Err.OK

    def _requested(self) -> bool:
        return self.service_installed and any(pin.requesting for pin in self.pins.values())

    def _dispatch(self) -> None:
        for pin in [pin for pin in self.pins.values() if pin.requesting]:
            pin.edge_seen = False
            if pin.handler:
                self.board.invoke(*pin.handler)
