"""The finished devicetree, as a scenario sees it. Asking for what is missing fails the check."""

from dataclasses import dataclass
from typing import Any

from devicetree import edtlib

from embedeval_dagster.grading.checks import Unmet, expect


@dataclass(frozen=True)
class Specifier:
    """One entry of a property such as `gpios`: a controller, and its cells by name."""

    controller: "Node"
    cells: dict[str, int]


@dataclass(frozen=True)
class Node:
    _node: edtlib.Node

    def __repr__(self) -> str:
        return f"&{self._node.labels[0]}" if self._node.labels else str(self._node.path)

    @property
    def enabled(self) -> bool:
        return bool(self._node.status == "okay")

    @property
    def parent(self) -> "Node":
        return Node(self._node.parent or self._node)

    @property
    def children(self) -> list["Node"]:
        return [Node(child) for child in self._node.children.values()]

    @property
    def address(self) -> int:
        """The first address in `reg`."""
        expect(self._node.regs and self._node.regs[0].addr is not None, f"{self} has no address")
        return int(self._node.regs[0].addr)

    @property
    def size(self) -> int:
        expect(self._node.regs and self._node.regs[0].size, f"{self} has no size")
        return int(self._node.regs[0].size)

    def get(self, name: str, default: Any = None) -> Any:
        """A property's value, or its binding's default."""
        found = self._node.props.get(name)
        return default if found is None else _wrapped(found.val)

    def __getitem__(self, name: str) -> Any:
        value = self.get(name)
        expect(value not in (None, []), f"{self} has no {name}")
        return value

    def specifier(self, name: str, index: int = 0) -> Specifier:
        entries = self[name]
        expect(index < len(entries) and entries[index], f"{name} of {self} has no entry {index}")
        found: Specifier = entries[index]
        return found

    def named(self, name: str, entry: str) -> Specifier:
        """`named("dmas", "rx")` is the entry that `dma-names` calls rx."""
        names = self[f"{name.removesuffix('s')}-names"]
        expect(entry in names, f"{name} of {self} has no entry named {entry}")
        return self.specifier(name, names.index(entry))

    def pin_groups(self, state: str) -> list["Node"]:
        """The groups of pins in one pinctrl state."""
        for pinctrl in self._node.pinctrls:
            if pinctrl.name == state:
                return [group for node in pinctrl.conf_nodes for group in Node(node).children]
        raise Unmet(f"{self} has no pinctrl state named {state}")


def _wrapped(value: Any) -> Any:
    if isinstance(value, list):
        return [_wrapped(item) for item in value]
    if isinstance(value, edtlib.ControllerAndData):
        return Specifier(Node(value.controller), dict(value.data))
    return Node(value) if isinstance(value, edtlib.Node) else value


class Tree:
    def __init__(self, edt: edtlib.EDT) -> None:
        self._edt = edt

    def label(self, label: str) -> Node:
        expect(label in self._edt.label2node, f"no node has the label {label}")
        return Node(self._edt.label2node[label])

    def alias(self, name: str) -> Node:
        found = [node for node in self._edt.nodes if name in node.aliases]
        expect(found, f"there is no alias {name}")
        return Node(found[0])

    def chosen(self, name: str) -> Node:
        found = self._edt.chosen_node(name)
        expect(found, f"/chosen has no {name}")
        return Node(found)

    def devices(self, compatible: str) -> list[Node]:
        """The enabled nodes with this compatible."""
        return [Node(node) for node in self._edt.compat2okay.get(compatible, [])]

    def device(self, compatible: str) -> Node:
        found = self.devices(compatible)
        expect(len(found) == 1, f"{len(found)} enabled nodes are {compatible}, expected one")
        return found[0]

    def is_active(self, label: str) -> bool:
        """False for a node that is disabled or deleted."""
        return label in self._edt.label2node and self.label(label).enabled

    def expect_enabled(self, *labels: str) -> None:
        for label in labels:
            expect(self.label(label).enabled, f"&{label} is disabled, so it gets no driver")

    def expect_gpio(self, found: Specifier, port: str, pin: int, flags: int, what: str) -> None:
        self.expect_enabled(port)
        actual = f"{found.controller} pin {found.cells['pin']}"
        wanted = f"{self.label(port)} pin {pin}"
        expect(actual == wanted, f"{what} is on {actual}, but is wired to {wanted}")
        # A pull that the wiring does not need does no harm.
        pulls = [0] if flags & (PULL_UP | PULL_DOWN) else [0, PULL_UP, PULL_DOWN]
        expect(
            found.cells["flags"] in [flags | pull for pull in pulls],
            f"{what} is {_gpio_flags(found.cells['flags'])}, but must be {_gpio_flags(flags)}",
        )


ACTIVE_HIGH, ACTIVE_LOW, OPEN_DRAIN, PULL_UP, PULL_DOWN = 0, 1, 6, 16, 32


def _gpio_flags(flags: int) -> str:
    extras = {OPEN_DRAIN: "open drain", PULL_UP: "pulled up", PULL_DOWN: "pulled down"}
    words = ["active low" if flags & ACTIVE_LOW else "active high"]
    words += [word for bits, word in extras.items() if flags & bits == bits]
    return f"{', '.join(words)} ({flags:#x})"
