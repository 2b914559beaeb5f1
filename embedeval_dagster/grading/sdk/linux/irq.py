"""The device's one interrupt line."""

from collections.abc import Callable

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.devices import IRQ, Device
from embedeval_dagster.grading.sdk.linux.locking import Mutexes, might_sleep
from embedeval_dagster.grading.verdict import Failure

_WAKE_THREAD = 2
_SHARED, _ONESHOT, _NO_AUTOEN = 0x80, 0x2000, 0x80000


class Irq(Model):
    def setup(self) -> None:
        # A scenario sets the level, or calls `edge`.
        self.asserted: Callable[[], object] = lambda: False
        self.requested = False
        self._edge = False
        self.disabled = self.threads = self._flags = self._data = 0
        self._handlers = (0, 0)
        self.board.interrupts.connect(self._handle, self._takeable, urgency=1)

    def edge(self) -> None:
        self._edge = True
        self.board.take_interrupts()

    def _takeable(self) -> object:
        held_off = self.disabled or (self.threads and self._flags & _ONESHOT)
        return self.requested and not held_off and (self._edge or self.asserted())

    def _handle(self) -> None:
        self._edge = False
        handler, _ = self._handlers
        if not handler or self.board.invoke(handler, IRQ, self._data) == _WAKE_THREAD:
            self.irq_wake_thread()

    @api()
    def irq_wake_thread(self) -> None:
        def run_thread() -> None:
            while self.threads:
                self.board.invoke(self._handlers[1], IRQ, self._data)
                self.threads -= 1

        if self.requested:
            if not self.threads:
                self.board.model(Mutexes).spawn_kernel_thread(run_thread, 1, "the interrupt thread")
            self.threads = min(self.threads + 1, 2)  # Wake-ups during a run merge into one.

    @api(fails=errors.EPROBE_DEFER)
    def platform_get_irq(self) -> int:
        return IRQ

    @api(fails=errors.EBUSY)
    def request_threaded_irq(
        self, irq: int, handler: int, threaded: int, flags: int, _name: int, data: int
    ) -> int:
        might_sleep(self.board, "request_irq()")
        unshareable = flags & _SHARED and (not data or flags & _NO_AUTOEN)
        if irq != IRQ or not (handler or flags & _ONESHOT) or unshareable:
            return errors.EINVAL
        self.board.ledger.acquire("interrupt handler")
        self._handlers, self._flags, self._data = (handler, threaded), flags, data
        self.requested, self.disabled = True, int(bool(flags & _NO_AUTOEN))
        return 0

    @api(fails=errors.EBUSY)
    def devm_request_threaded_irq(
        self, _device: int, irq: int, handler: int, threaded: int, flags: int, name: int, data: int
    ) -> int:
        self.board.model(Device).manage(lambda: self.requested and self.devm_free_irq(0, irq, data))
        return self.request_threaded_irq(irq, handler, threaded, flags, name, data)

    @api()
    def free_irq(self, irq: int, data: int) -> None:
        if not self.requested or (irq, data) != (IRQ, self._data):
            raise Failure("bad_release", "E2", "free_irq() does not match a request")
        self.board.ledger.release("interrupt handler")
        self.requested = False
        self.synchronize_irq()

    @api()
    def devm_free_irq(self, _device: int, irq: int, data: int) -> int:
        self.free_irq(irq, data)
        return 0

    @api()
    def synchronize_irq(self) -> None:
        might_sleep(self.board, "waiting for an interrupt handler")
        self.board.wait(lambda: not self.threads, None, "the interrupt thread")

    @api()
    def disable_irq_nosync(self) -> None:
        self.disabled += 1

    @api()
    def disable_irq(self) -> None:
        self.disable_irq_nosync()
        self.synchronize_irq()

    @api()
    def enable_irq(self) -> None:
        self.disabled = max(0, self.disabled - 1)
