"""The interrupt mask, sleep and cache maintenance."""

from embedeval_dagster.grading.machine.arguments import I32
from embedeval_dagster.grading.machine.board import Reset
from embedeval_dagster.grading.machine.model import Model, api

_FIRST_IRQ_EXCEPTION = 16


class Core(Model):
    _event_sent = False
    _interrupts_seen = 0

    @api("__disable_irq")
    def disable_irq(self) -> None:
        self.board.context.masked = True

    @api("__enable_irq")
    def enable_irq(self) -> None:
        self.board.context.masked = False

    @api("__get_PRIMASK")
    def get_primask(self) -> int:
        return self.board.context.masked

    @api("__set_PRIMASK")
    def set_primask(self, mask: int) -> None:
        self.board.context.masked = bool(mask & 1)

    @api("__get_IPSR")
    def get_ipsr(self) -> int:
        return _FIRST_IRQ_EXCEPTION if self.board.in_interrupt else 0

    @api("__WFI")
    def sleep(self) -> None:
        self.board.interrupts.wait_for_one()

    @api("__SEV")
    def send_event(self) -> None:
        self._event_sent = True

    @api("__WFE")
    def wait_for_event(self) -> None:
        """Every interrupt that is taken sets the event register, as SEV does."""
        interrupts = self.board.interrupts
        if not self._event_sent and interrupts.taken == self._interrupts_seen:
            interrupts.wait_for_one()
        self._event_sent, self._interrupts_seen = False, interrupts.taken

    @api("NVIC_SystemReset")
    def system_reset(self) -> None:
        raise Reset("NVIC_SystemReset() was called")


class CacheMaintenance(Model):
    @api("SCB_CleanDCache")
    def clean_all(self) -> None:
        self.board.cache.clean_all()

    @api("SCB_CleanInvalidateDCache")
    def clean_and_invalidate_all(self) -> None:
        self.board.cache.clean_all(invalidate=True)

    @api("SCB_CleanDCache_by_Addr")
    def clean(self, address: int, size: I32) -> None:
        self.board.cache.clean(address, size)

    @api("SCB_InvalidateDCache_by_Addr")
    def invalidate(self, address: int, size: I32) -> None:
        self.board.cache.invalidate(address, size)

    @api("SCB_CleanInvalidateDCache_by_Addr")
    def clean_and_invalidate(self, address: int, size: I32) -> None:
        self.board.cache.clean_and_invalidate(address, size)
