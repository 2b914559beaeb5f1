"""Pending interrupts, and when they are taken."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from embedeval_dagster.grading.machine.scheduler import Context
from embedeval_dagster.grading.verdict import Failure

if TYPE_CHECKING:
    from embedeval_dagster.grading.machine.board import Board

# A function's name or address, or Python code that stands for a driver's own handler.
Handler = str | int | Callable[[], object]

# No mask holds off a request of this urgency.
UNMASKABLE = 1000
_STORM = 2000


@dataclass(eq=False)
class Request:
    handler: Handler
    # Only a higher urgency interrupts a running handler.
    urgency: int
    # The request is taken only while this holds.
    condition: Callable[[], object]
    # A level-triggered line stays, and is taken again for as long as its condition holds.
    level: bool


class Interrupts:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self.requests: list[Request] = []
        self.active: list[Request] = []
        self.taken = 0
        self._contexts: list[Context] = []

    def pend(
        self, handler: Handler, urgency: int = 0, enabled: Callable[[], object] = lambda: True
    ) -> None:
        """Request an interrupt once. It is taken at the next instruction that allows it."""
        self.requests.append(Request(handler, urgency, enabled, level=False))

    def connect(self, handler: Handler, asserted: Callable[[], object], urgency: int = 0) -> None:
        """Wire a level-triggered line."""
        self.requests.append(Request(handler, urgency, asserted, level=True))

    def takeable(self) -> Request | None:
        return self._most_urgent(UNMASKABLE if self._board.context.masked else 0)

    def deliver(self) -> None:
        board = self._board
        for _ in range(_STORM):
            if (request := self.takeable()) is None:
                return
            if not request.level:
                self.requests.remove(request)
            if len(self._contexts) == len(self.active):
                self._contexts.append(Context("an interrupt", board.scheduler.new_stack(None)))
            interrupted, context = board.context, self._contexts[len(self.active)]
            board.context = context
            self.active.append(request)
            self.taken += 1
            self.run(request.handler)
            context.stack.check(context.name)
            if context.masked:
                raise Failure(
                    "interrupts_left_off", "D8", "a handler returned with interrupts masked"
                )
            self.active.pop()
            board.context = interrupted
            board.cpu.interrupted = True
        raise Failure(
            "interrupt_storm", "A6", "an interrupt fires without end: its cause is never cleared"
        )

    def run(self, handler: Handler) -> None:
        if callable(handler):
            handler()
        else:
            self._board.invoke(handler)

    def wait_for_one(self) -> None:
        """WFI: sleep until an interrupt is pending, masked or not."""
        board = self._board
        board.context.waits += 1
        taken = self.taken
        while (
            self._most_urgent() is None and self.taken == taken and not board.scheduler.outranked()
        ):
            board.cpu.spend()
            board.clock.skip()
            board.clock.fire_due()

    def _most_urgent(self, least: int = 0) -> Request | None:
        best = max(least - 1, self.active[-1].urgency if self.active else -1)
        chosen = None
        for request in self.requests:
            if request.urgency > best and request.condition():
                best, chosen = request.urgency, request
        return chosen
