"""The interrupt controller."""

from collections import defaultdict
from collections.abc import Callable

from embedeval_dagster.grading.machine.arguments import I32
from embedeval_dagster.grading.machine.interrupts import Handler
from embedeval_dagster.grading.machine.model import Model, api


class Nvic(Model):
    def setup(self) -> None:
        self.enabled: set[int] = set()
        self.pending: set[int] = set()
        self.priorities: dict[int, int] = defaultdict(int)

    def wire(
        self,
        irq: int,
        handler: Handler,
        asserted: Callable[[], object] = lambda: False,
        enabled: bool = False,
        urgency: int = 0,
    ) -> None:
        """Give a line its handler. It fires while `asserted` holds, and once after `pend`."""

        def enter() -> None:
            self.pending.discard(irq)
            self.board.interrupts.run(handler)

        def requested() -> object:
            return irq in self.enabled and (irq in self.pending or asserted())

        if enabled:
            self.enable(irq)
        self.board.interrupts.connect(enter, requested, urgency)

    def fire(self, irq: int) -> None:
        """For scenarios: pend a line, and let it be taken now if it can be."""
        self.pend(irq)
        self.board.take_interrupts()

    @api("NVIC_EnableIRQ")
    def enable(self, irq: I32) -> None:
        self.enabled.add(irq)

    @api("NVIC_DisableIRQ")
    def disable(self, irq: I32) -> None:
        self.enabled.discard(irq)

    @api("NVIC_GetEnableIRQ")
    def is_enabled(self, irq: I32) -> int:
        return irq in self.enabled

    @api("NVIC_SetPendingIRQ")
    def pend(self, irq: I32) -> None:
        self.pending.add(irq)

    @api("NVIC_ClearPendingIRQ")
    def clear(self, irq: I32) -> None:
        self.pending.discard(irq)

    @api("NVIC_GetPendingIRQ")
    def is_pending(self, irq: I32) -> int:
        return irq in self.pending

    @api("NVIC_SetPriority")
    def set_priority(self, irq: I32, priority: int) -> None:
        self.priorities[irq] = priority

    @api("NVIC_GetPriority")
    def get_priority(self, irq: I32) -> int:
        return self.priorities[irq]
