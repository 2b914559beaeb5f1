"""Direct-to-task notifications."""

from dataclasses import dataclass
from enum import IntEnum

from embedeval_dagster.grading.machine.arguments import WORD_MASK
from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.machine.scheduler import Thread
from embedeval_dagster.grading.machine.waiting import WaitQueue
from embedeval_dagster.grading.sdk.freertos.kernel import KernelModel, require
from embedeval_dagster.grading.sdk.freertos.tasks import Tasks


class Action(IntEnum):
    NONE, SET_BITS, INCREMENT, OVERWRITE, WRITE_IF_READ = range(5)


@dataclass
class Slot:
    waiter: WaitQueue
    value: int = 0
    pending: bool = False


class Notifications(KernelModel):
    def setup(self) -> None:
        self._slots: dict[tuple[Thread, int], Slot] = {}

    @api("xTaskNotifyAndQueryIndexedFromISR")
    def query_indexed_from_isr(
        self, task: int, index: int, value: int, action: int, previous: int, woken: int
    ) -> int:
        require(task, "a notification was sent to a NULL task handle", "A1")
        require(action <= Action.WRITE_IF_READ, f"{action} is no eNotifyAction")
        slot = self._slot(task, index)
        if previous:
            self.board.memory.set_word(previous, slot.value)
        if action == Action.WRITE_IF_READ and slot.pending:
            return 0
        outcomes = (slot.value, slot.value | value, slot.value + 1 & WORD_MASK, value, value)
        slot.value, slot.pending = outcomes[action], True
        with self.kernel.reporting(woken):
            self.kernel.wake(slot.waiter)
        return 1

    @api("xTaskNotifyAndQueryFromISR")
    def query_from_isr(self, task: int, value: int, action: int, previous: int, woken: int) -> int:
        return self.query_indexed_from_isr(task, 0, value, action, previous, woken)

    @api("xTaskNotifyIndexedFromISR")
    def indexed_from_isr(self, task: int, index: int, value: int, action: int, woken: int) -> int:
        return self.query_indexed_from_isr(task, index, value, action, 0, woken)

    @api("xTaskNotifyFromISR")
    def notify_from_isr(self, task: int, value: int, action: int, woken: int) -> int:
        return self.indexed_from_isr(task, 0, value, action, woken)

    @api("vTaskNotifyGiveIndexedFromISR")
    def give_indexed_from_isr(self, task: int, index: int, woken: int) -> None:
        self.indexed_from_isr(task, index, 0, Action.INCREMENT, woken)

    @api("vTaskNotifyGiveFromISR")
    def give_from_isr(self, task: int, woken: int) -> None:
        self.give_indexed_from_isr(task, 0, woken)

    @api("xTaskNotifyAndQueryIndexed", isr=False)
    def query_indexed(self, task: int, index: int, value: int, action: int, previous: int) -> int:
        return self.query_indexed_from_isr(task, index, value, action, previous, 0)

    @api("xTaskNotifyAndQuery", isr=False)
    def query(self, task: int, value: int, action: int, previous: int) -> int:
        return self.query_indexed(task, 0, value, action, previous)

    @api("xTaskNotifyIndexed", isr=False)
    def indexed(self, task: int, index: int, value: int, action: int) -> int:
        return self.query_indexed(task, index, value, action, 0)

    @api("xTaskNotify", isr=False)
    def notify(self, task: int, value: int, action: int) -> int:
        return self.indexed(task, 0, value, action)

    @api("xTaskNotifyGiveIndexed", isr=False)
    def give_indexed(self, task: int, index: int) -> int:
        return self.indexed(task, index, 0, Action.INCREMENT)

    @api("xTaskNotifyGive", isr=False)
    def give(self, task: int) -> int:
        return self.give_indexed(task, 0)

    @api("ulTaskNotifyTakeIndexed", isr=False)
    def take_indexed(self, index: int, clear: bool, ticks: int) -> int:
        slot = self._slot(0, index)
        if not slot.value:
            self.kernel.block(slot.waiter, self.kernel.deadline(ticks))
        value = slot.value
        slot.value, slot.pending = 0 if clear else max(0, value - 1), False
        return value

    @api("ulTaskNotifyTake", isr=False)
    def take(self, clear: bool, ticks: int) -> int:
        return self.take_indexed(0, clear, ticks)

    @api("xTaskNotifyWaitIndexed", isr=False)
    def wait_indexed(self, index: int, on_entry: int, on_exit: int, value: int, ticks: int) -> int:
        slot = self._slot(0, index)
        if ticks and not slot.pending:
            slot.value &= ~on_entry
            self.kernel.block(slot.waiter, self.kernel.deadline(ticks))
        if value:
            self.board.memory.set_word(value, slot.value)
        if slot.pending:
            slot.value &= ~on_exit
        return self.clear_state_indexed(0, index)

    @api("xTaskNotifyWait", isr=False)
    def wait(self, on_entry: int, on_exit: int, value: int, ticks: int) -> int:
        return self.wait_indexed(0, on_entry, on_exit, value, ticks)

    @api("xTaskNotifyStateClearIndexed", isr=False)
    def clear_state_indexed(self, task: int, index: int) -> int:
        slot = self._slot(task, index)
        pending, slot.pending = slot.pending, False
        return pending

    @api("xTaskNotifyStateClear", isr=False)
    def clear_state(self, task: int) -> int:
        return self.clear_state_indexed(task, 0)

    @api("ulTaskNotifyValueClearIndexed", isr=False)
    def clear_bits_indexed(self, task: int, index: int, bits: int) -> int:
        slot = self._slot(task, index)
        value, slot.value = slot.value, slot.value & ~bits
        return value

    @api("ulTaskNotifyValueClear", isr=False)
    def clear_bits(self, task: int, bits: int) -> int:
        return self.clear_bits_indexed(task, 0, bits)

    def _slot(self, task: int, index: int) -> Slot:
        slots = self.kernel.config.notification_slots
        require(index < slots, f"notification index {index} was used, but a task has only {slots}")
        key = self.board.model(Tasks).thread_of(task), index
        if key not in self._slots:
            self._slots[key] = Slot(WaitQueue(self.board, "a task notification"))
        return self._slots[key]
