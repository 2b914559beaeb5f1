"""User space, which a driver may reach only by copying."""

from embedeval_dagster.grading.machine.model import Peripheral, api
from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.library import Slab
from embedeval_dagster.grading.sdk.linux.locking import might_sleep
from embedeval_dagster.grading.verdict import Failure

_SLOT, _GFP_KERNEL = 0x1_0000, 1
_NO_FAULTS = "section with page faults off"
BAD_POINTER = 0xB000_0000


class UserMemory(Peripheral):
    base, size = BAD_POINTER, 0x1000_0000

    def setup(self) -> None:
        self.buffers: dict[int, bytearray] = {}
        # The next copy has to bring its page in first, which takes this long.
        self.next_fault_takes = 0

    def add(self, content: bytes) -> int:
        """A user buffer. An access beyond its end faults."""
        address = self.base + _SLOT * (len(self.buffers) + 1)
        self.buffers[address] = bytearray(content)
        return address

    def load(self, offset: int, size: int) -> int:
        raise Failure("user_pointer", "F3", "the driver dereferenced a user pointer")

    def store(self, offset: int, size: int, value: int) -> None:
        self.load(offset, size)

    def _reachable(self, address: int, size: int) -> memoryview:
        may_fault = not self.board.ledger.holds(_NO_FAULTS, self.board.context)
        if may_fault:
            might_sleep(self.board, "copying to or from user space")
        if delay := self.next_fault_takes:
            if not may_fault:
                return memoryview(bytearray())
            self.next_fault_takes = 0
            self.board.scheduler.block("a page fault", delay)
        offset = address % _SLOT
        return memoryview(self.buffers.get(address - offset, bytearray()))[offset : offset + size]

    @api()
    def copy_to_user(self, to: int, source: int, size: int) -> int:
        target = self._reachable(to, size)
        target[:] = self.board.memory.read(source, size)[: len(target)]
        return size - len(target)

    @api()
    def pagefault_disable(self) -> None:
        self.board.ledger.acquire(_NO_FAULTS, self.board.context)

    @api()
    def pagefault_enable(self) -> None:
        self.board.ledger.release(_NO_FAULTS, self.board.context)

    @api()
    def fault_in_writeable(self, to: int, size: int) -> int:
        return size - len(self._reachable(to, size))

    @api()
    def clear_user(self, to: int, size: int) -> int:
        target = self._reachable(to, size)
        target[:] = bytes(len(target))
        return size - len(target)

    @api()
    def copy_from_user(self, to: int, source: int, size: int) -> int:
        data = bytes(self._reachable(source, size))
        self.board.memory.read(to, size)  # Checks the bounds before a wild size is acted on.
        self.board.memory.write(to, data.ljust(size, b"\0"))
        return size - len(data)

    @api(fails=errors.ENOMEM)
    def memdup_user(self, source: int, size: int) -> int:
        slab = self.board.model(Slab)
        if not (copy := slab.kmalloc(size, _GFP_KERNEL)):
            return errors.ENOMEM
        if self.copy_from_user(copy, source, size):
            slab.kfree(copy)
            return errors.EFAULT
        return copy
