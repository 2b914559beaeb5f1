"""Event groups. An interrupt changes them only through the timer task."""

from dataclasses import dataclass

from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.machine.waiting import WaitQueue
from embedeval_dagster.grading.sdk.freertos.kernel import KernelModel, require
from embedeval_dagster.grading.sdk.freertos.timers import Timers

_GROUP_SIZE = 32
_USABLE_BITS = 24


@dataclass
class EventGroup:
    waiters: WaitQueue
    bits: int = 0


@dataclass(frozen=True)
class Wish:
    bits: int
    clears: bool
    needs_all: bool

    def met_by(self, bits: int) -> bool:
        return bits & self.bits == self.bits if self.needs_all else bool(bits & self.bits)


class EventGroups(KernelModel):
    @api("xEventGroupCreate", isr=False, fails=0)
    def create(self) -> int:
        return self.kernel.create(EventGroup(WaitQueue(self.board, "event bits")), _GROUP_SIZE)

    @api("xEventGroupCreateStatic", isr=False)
    def create_static(self, storage: int) -> int:
        return self.kernel.create_at(EventGroup(WaitQueue(self.board, "event bits")), storage)

    @api("vEventGroupDelete", isr=False)
    def delete(self, handle: int) -> None:
        self._group(handle).waiters.wake_all(0)
        self.kernel.destroy(handle)

    @api("xEventGroupWaitBits", isr=False)
    def wait(self, handle: int, bits: int, clears: bool, needs_all: bool, ticks: int) -> int:
        require(bits, "a task waited for no event bits at all")
        group, wish = self._group(handle, bits), Wish(bits, clears, needs_all)
        if not wish.met_by(group.bits):
            handed = self.kernel.block(group.waiters, self.kernel.deadline(ticks), wish)
            if handed is not None:
                return int(handed)
        return self.clear(handle, bits if clears and wish.met_by(group.bits) else 0)

    @api("xEventGroupSync", isr=False)
    def sync(self, handle: int, own: int, wanted: int, ticks: int) -> int:
        reached = self._group(handle).bits | own
        self.set(handle, own)
        if reached & wanted != wanted:
            return self.wait(handle, wanted, True, True, ticks)
        self.clear(handle, wanted)
        return reached

    @api("xEventGroupSetBits", isr=False)
    def set(self, handle: int, bits: int) -> int:
        group = self._group(handle, bits)
        reached = group.bits = group.bits | bits
        for thread in group.waiters.threads:
            if (wish := group.waiters.offer_of(thread)).met_by(reached):
                group.bits &= ~wish.bits if wish.clears else ~0
                group.waiters.wake(thread, reached)
        return group.bits

    @api("xEventGroupClearBits", isr=False)
    def clear(self, handle: int, bits: int) -> int:
        group = self._group(handle, bits)
        before, group.bits = group.bits, group.bits & ~bits
        return before

    @api("xEventGroupGetBits", isr=False)
    def get(self, handle: int) -> int:
        return self.get_from_isr(handle)

    @api("xEventGroupGetBitsFromISR")
    def get_from_isr(self, handle: int) -> int:
        return self._group(handle).bits

    @api("xEventGroupSetBitsFromISR")
    def set_from_isr(self, handle: int, bits: int, woken: int) -> int:
        with self.kernel.reporting(woken):
            return self.board.model(Timers).post(lambda: self.set(handle, bits))

    @api("xEventGroupClearBitsFromISR")
    def clear_from_isr(self, handle: int, bits: int) -> int:
        return self.board.model(Timers).post(lambda: self.clear(handle, bits))

    def _group(self, handle: int, bits: int = 0) -> EventGroup:
        require(not bits >> _USABLE_BITS, f"an event group has only {_USABLE_BITS} bits")
        return self.kernel.find(handle, EventGroup)
