"""The HAL's millisecond tick."""

from embedeval_dagster.grading.machine.clock import MS
from embedeval_dagster.grading.machine.model import Model, api


class Tick(Model):
    @api("HAL_GetTick")
    def tick(self) -> int:
        return self.board.clock.read() // MS

    @api("HAL_Delay", isr=False)
    def delay(self, milliseconds: int) -> None:
        """The rest of the current tick comes on top, so the wait is never short."""
        self.board.busy_wait((milliseconds + 1) * MS - self.board.clock.read() % MS)
