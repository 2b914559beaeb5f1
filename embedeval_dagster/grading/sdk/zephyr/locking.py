"""Interrupt masking, spinlocks and interrupt lines."""

from embedeval_dagster.grading.machine.board import Board
from embedeval_dagster.grading.machine.interrupts import UNMASKABLE, Handler
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.zephyr.timeouts import SPINLOCK
from embedeval_dagster.grading.verdict import Failure

_LEAST_URGENT = 7


def refuse_zero_latency(board: Board, noun: str) -> None:
    """The kernel's own locks do not hold such a handler off, so it must not use the kernel."""
    if board.in_interrupt and board.interrupts.active[-1].urgency == UNMASKABLE:
        raise Failure("not_isr_safe", "D5", f"a {noun} was used in a zero-latency interrupt")


class Masking(Model):
    def setup(self) -> None:
        self._held: set[int] = set()

    @api("irq_lock", "arch_irq_lock")
    def lock(self) -> int:
        key, self.board.context.masked = self.board.context.masked, True
        return key

    @api("irq_unlock", "arch_irq_unlock")
    def unlock(self, key: int) -> None:
        self.board.context.masked = bool(key)

    @api()
    def k_spin_lock(self, spinlock: int) -> int:
        refuse_zero_latency(self.board, "spinlock")
        if spinlock in self._held:
            raise Failure("deadlock", "D6", "a spinlock was taken while it was already held")
        self._held.add(spinlock)
        self.board.ledger.acquire(SPINLOCK, self.board.context)
        return self.lock()

    @api()
    def k_spin_trylock(self, spinlock: int, key: int) -> int:
        self.board.memory.set_word(key, self.k_spin_lock(spinlock))
        return 0

    @api()
    def k_spin_unlock(self, spinlock: int, key: int) -> None:
        self.board.ledger.release(SPINLOCK, self.board.context)
        self._held.discard(spinlock)
        self.unlock(key)

    @api()
    def k_is_in_isr(self) -> int:
        return self.board.in_interrupt

    @api()
    def k_cpu_idle(self) -> None:
        self.k_cpu_atomic_idle(0)

    @api()
    def k_cpu_atomic_idle(self, key: int) -> None:
        self.board.interrupts.wait_for_one()
        self.unlock(key)


class InterruptLines(Model):
    """A scenario raises a line with `fire`. It stays pending while it is disabled."""

    def setup(self) -> None:
        self._routines: dict[int, tuple[int, int, int]] = {}
        self._enabled: set[int] = set()

    def fire(self, line: int) -> None:
        def serve() -> None:
            if line not in self._routines:
                raise Failure("crash", "A1", f"interrupt {line} was enabled with no handler")
            self.board.invoke(*self._routines[line][1:])

        priority = self._routines[line][0] if line in self._routines else 0
        urgency = max(0, _LEAST_URGENT - priority)
        self.board.interrupts.pend(serve, urgency, lambda: line in self._enabled)
        self.board.take_interrupts()

    def fire_zero_latency(self, handler: Handler) -> None:
        self.board.interrupt(handler, UNMASKABLE)

    @api("IRQ_CONNECT", "irq_connect_dynamic")
    def connect(self, line: int, priority: int, routine: int, parameter: int) -> int:
        self._routines[line] = (priority, routine, parameter)
        return line

    @api()
    def irq_enable(self, line: int) -> None:
        self._enabled.add(line)

    @api()
    def irq_disable(self, line: int) -> None:
        self._enabled.discard(line)

    @api()
    def irq_is_enabled(self, line: int) -> int:
        return line in self._enabled
