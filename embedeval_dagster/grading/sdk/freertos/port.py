"""Critical sections, yields, assertions and the heap."""

from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.sdk.freertos.kernel import KernelModel, require
from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.grading.verdict import Failure


class Port(KernelModel):
    nesting = 0

    @api("taskENTER_CRITICAL", "portENTER_CRITICAL", "vPortEnterCritical", isr=False)
    def enter_critical(self) -> None:
        self.nesting += 1
        self.board.context.masked = True

    @api("taskEXIT_CRITICAL", "portEXIT_CRITICAL", "vPortExitCritical", isr=False)
    def exit_critical(self) -> None:
        require(self.nesting, "a critical section was left that was never entered", "D8")
        self.nesting -= 1
        if not self.nesting:
            self.board.context.masked = False

    @api("taskENTER_CRITICAL_FROM_ISR", "portSET_INTERRUPT_MASK_FROM_ISR")
    def save_and_mask(self) -> int:
        saved, self.board.context.masked = self.board.context.masked, True
        return saved

    @api("taskEXIT_CRITICAL_FROM_ISR", "portCLEAR_INTERRUPT_MASK_FROM_ISR")
    def restore_mask(self, saved: bool) -> None:
        self.board.context.masked = saved

    @api("taskDISABLE_INTERRUPTS", "portDISABLE_INTERRUPTS")
    def mask(self) -> None:
        self.board.context.masked = True

    @api("taskENABLE_INTERRUPTS", "portENABLE_INTERRUPTS")
    def unmask(self) -> None:
        self.board.context.masked = False

    @api("taskYIELD", "portYIELD")
    def yield_now(self) -> None:
        scheduler = self.board.scheduler
        if self.board.in_interrupt:
            self.kernel.yield_from_interrupt()
        elif scheduler.current.masked or scheduler.current.preemption_locks:
            scheduler.end_turn()
        else:
            scheduler.yield_now()

    @api("portYIELD_FROM_ISR", "portEND_SWITCHING_ISR")
    def yield_if(self, switch_required: bool) -> None:
        if switch_required:
            self.yield_now()

    @api("xPortIsInsideInterrupt")
    def inside_interrupt(self) -> int:
        return self.board.in_interrupt

    @api("configASSERT")
    def assertion(self, holds: bool) -> None:
        if not holds:
            raise Failure("crash", "E9", "a configASSERT failed")


class PortHeap(KernelModel):
    @api("pvPortMalloc", isr=False, fails=0)
    def allocate(self, size: int) -> int:
        return size and self.board.model(Heap).allocate(size)

    @api("pvPortCalloc", isr=False, fails=0)
    def allocate_zeroed(self, count: int, size: int) -> int:
        return count * size and self.board.model(Heap).allocate(count * size, zeroed=True)

    @api("vPortFree", isr=False)
    def free(self, block: int) -> None:
        self.board.model(Heap).release(block)

    @api("xPortGetFreeHeapSize")
    def free_size(self) -> int:
        heap = self.board.model(Heap)
        return heap.capacity - heap.used

    @api("xPortGetMinimumEverFreeHeapSize")
    def least_free_size(self) -> int:
        heap = self.board.model(Heap)
        return heap.capacity - heap.peak
