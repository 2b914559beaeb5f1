"""GPIO ports, with a record of what each pin was driven to."""

from embedeval_dagster.grading.sdk.stm32_hal.rcc import Gated, consecutive

_PINS = range(16)
_OUTPUT, _PULL_UP, _PULL_DOWN = 1, 1, 2


class Port(Gated):
    registers = consecutive("MODER OTYPER OSPEEDR PUPDR IDR ODR BSRR LCKR AFRL AFRH")

    def setup(self) -> None:
        # Levels that the board puts on pins that the chip does not drive.
        self.external: dict[int, bool] = {}
        # For each pin: when its drive changed, and to what. None is not driven.
        self.history: list[list[tuple[int, bool | None]]] = [[(0, None)] for _ in _PINS]

    def make_output(self, pin: int, high: bool) -> None:
        """Set a pin up as the board's start-up code would."""
        self.switch_clock_on()
        self.write("BSRR", 1 << (pin if high else pin + 16))
        self.write("MODER", self.reg["MODER"] | _OUTPUT << 2 * pin)

    def drive(self, pin: int) -> bool | None:
        return self.history[pin][-1][1]

    def pull(self, pin: int) -> bool | None:
        return {_PULL_UP: True, _PULL_DOWN: False}.get(self.reg["PUPDR"] >> 2 * pin & 3)

    def level(self, pin: int) -> bool:
        """A floating pin reads low."""
        sources = (self.drive(pin), self.external.get(pin), self.pull(pin))
        return next((level for level in sources if level is not None), False)

    def read(self, name: str) -> int:
        return sum(self.level(pin) << pin for pin in _PINS) if name == "IDR" else self.reg[name]

    def write(self, name: str, value: int) -> None:
        if name == "BSRR":
            name, value = "ODR", self.reg["ODR"] & ~(value >> 16) | value & 0xFFFF
        self.reg[name] = value
        released = self.reg["ODR"] & self.reg["OTYPER"]
        for pin in _PINS:
            driven = self.reg["MODER"] >> 2 * pin & 3 == _OUTPUT and not released >> pin & 1
            drive = bool(self.reg["ODR"] >> pin & 1) if driven else None
            if drive != self.drive(pin):
                self.history[pin].append((self.board.now, drive))


class GpioA(Port):
    base, gate = 0x40020000, ("AHB1ENR", 0)


class GpioB(Port):
    base, gate = 0x40020400, ("AHB1ENR", 1)


class GpioC(Port):
    base, gate = 0x40020800, ("AHB1ENR", 2)
