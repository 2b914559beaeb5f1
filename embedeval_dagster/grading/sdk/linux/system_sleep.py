"""Suspend and resume, in the order in which the PM core calls a driver."""

from embedeval_dagster.grading.checks import expect, expect_equal
from embedeval_dagster.grading.machine.model import Model
from embedeval_dagster.grading.sdk.linux.devices import Device
from embedeval_dagster.grading.sdk.linux.irq import Irq

_PM_OPS = 20
_PREPARE, _SUSPEND, _LATE, _NOIRQ, _RESUME_NOIRQ, _EARLY, _RESUME, _COMPLETE = range(8)


class SystemSleep(Model):
    def suspend(self) -> None:
        """Device interrupts are still served until just before the last callback."""
        irq = self.board.model(Irq)
        for phase in (_PREPARE, _SUSPEND, _LATE):
            expect_equal(self._call(phase), 0, "the result of suspending")
        self.devices_suspended()
        irq.disable_irq_nosync()
        self.board.wait(lambda: not irq.threads, None, "the interrupt thread")
        expect_equal(self._call(_NOIRQ), 0, "the result of suspending")

    def resume(self) -> int:
        """The first error. The core only logs it, and goes on as if the device were awake."""
        results = [self._call(_RESUME_NOIRQ)]
        self.board.model(Irq).enable_irq()
        self.board.take_interrupts()
        self.devices_suspended()
        results += [self._call(_EARLY), self._call(_RESUME)]
        self._call(_COMPLETE)
        return next(filter(None, results), 0)

    def devices_suspended(self) -> None:
        """A scenario overrides this to act while the driver is suspended and interrupts are on."""

    def _call(self, phase: int) -> int:
        device, memory = self.board.model(Device), self.board.memory
        operations = memory.word(device.driver + _PM_OPS)
        expect(operations, "the driver has no dev_pm_ops")
        function = memory.word(operations + 4 * phase)
        return self.board.call(function, device.address) if function else 0
