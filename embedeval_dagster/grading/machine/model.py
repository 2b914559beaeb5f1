"""How SDK functions and peripherals are written in Python, out of the firmware's reach."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, get_type_hints

from embedeval_dagster.grading.verdict import Failure

if TYPE_CHECKING:
    from embedeval_dagster.grading.machine.board import Board

Method = TypeVar("Method", bound=Callable[..., int | None])


class Model:
    """A piece of SDK or hardware. Each run makes its own on first use: `board.model(Kind)`."""

    # Made at boot, without waiting for the first use.
    eager: ClassVar[bool] = False
    # Survives `board.reboot()`, as flash does.
    persistent: ClassVar[bool] = False

    def __init__(self, board: "Board") -> None:
        self.board = board
        self.setup()

    def setup(self) -> None:
        """Set the power-on state."""


class Peripheral(Model):
    """Memory-mapped registers. Those that `read` and `write` do not treat are plain storage.

    Neither method may call firmware. State changes in them or in a clock timer, and a register
    that shows the time gets it from `board.clock.read()`.
    """

    base: ClassVar[int]
    size: ClassVar[int] = 0x400
    # Name -> offset, for 32-bit registers.
    registers: ClassVar[dict[str, int]] = {}

    def __init__(self, board: "Board") -> None:
        self.reg = dict.fromkeys(self.registers, 0)
        self._names = {offset: name for name, offset in self.registers.items()}
        super().__init__(board)

    def read(self, name: str) -> int:
        return self.reg[name]

    def write(self, name: str, value: int) -> None:
        self.reg[name] = value

    def load(self, offset: int, size: int) -> int:
        """Override this and `store` for a device that is memory, not registers."""
        return self.read(self._name(offset)) >> 8 * (offset % 4)

    def store(self, offset: int, size: int, value: int) -> None:
        name, shift = self._name(offset), 8 * (offset % 4)
        kept = self.reg[name] & ~((1 << 8 * size) - 1 << shift)
        self.write(name, kept | value << shift)

    def _name(self, offset: int) -> str:
        if (name := self._names.get(offset & ~3)) is None:
            raise Failure("crash", "F8", f"no register at {self.base + offset:#x}")
        return name


@dataclass(frozen=True)
class Rules:
    names: tuple[str, ...]
    isr: bool
    fails: int | None


def api(*names: str, isr: bool = True, fails: int | None = None) -> Callable[[Method], Method]:
    """Offer a method to firmware as the C function of that name, or of `names`.

    Annotations decode the arguments: `int` is an unsigned word or a pointer; see arguments.py for
    the others. `isr=False` forbids the call in an interrupt. `fails` is what the call returns,
    without running, when `board.each_failure()` picks it.
    """

    def mark(method: Method) -> Method:
        vars(method)["rules"] = Rules(names or (method.__name__,), isr, fails)
        return method

    return mark


@dataclass
class Function:
    owner: type[Model]
    method: Callable[..., int | None]
    rules: Rules

    @cached_property
    def parameters(self) -> list[Any]:
        return _parameters(self.method)

    @cached_property
    def takes_registers_as_they_are(self) -> bool:
        """True of most calls, which then need no decoding."""
        return len(self.parameters) <= 4 and all(kind is int for kind in self.parameters)


@cache
def _parameters(method: Callable[..., int | None]) -> list[Any]:
    hints = get_type_hints(method, include_extras=True)
    return [hints.get(name, int) for name in list(inspect.signature(method).parameters)[1:]]


class Catalogue:
    """The functions and peripherals of one case: its platform's, then its scenario's."""

    def __init__(self, sdk: Iterable[ModuleType], scenario: ModuleType, declared: set[str]) -> None:
        own = _models_in(scenario, imported=True)
        kinds = [kind for module in sdk for kind in _models_in(module, imported=False)]
        own = [kind for kind in own if kind not in kinds]
        # A scenario's subclass of an SDK model takes that model's place.
        self.stand_ins = {base: kind for kind in own for base in kind.__mro__[1:] if base in kinds}
        kinds += own
        self.eager = [kind for kind in kinds if kind.eager]
        self.peripherals = [
            k for k in kinds[::-1] if issubclass(k, Peripheral) and hasattr(k, "base")
        ]
        self.functions = {name: function for kind in kinds for name, function in _functions(kind)}
        # Declared functions without a model link too, and are ungraded once they are called.
        self.traps = sorted(declared | set(self.functions))


def _models_in(module: ModuleType, imported: bool) -> list[type[Model]]:
    return [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Model)
        and (imported or value.__module__ == module.__name__)
    ]


def _functions(kind: type[Model]) -> list[tuple[str, Function]]:
    found = []
    for base in reversed(kind.__mro__):
        for attribute, value in vars(base).items():
            if isinstance(rules := getattr(value, "rules", None), Rules):
                function = Function(kind, getattr(kind, attribute), rules)
                found += [(name, function) for name in rules.names]
    return found
