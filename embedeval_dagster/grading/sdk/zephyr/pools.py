"""Memory slabs, heaps and the system heap."""

from dataclasses import dataclass, field

from embedeval_dagster.grading.machine.arguments import I64
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.machine.waiting import WaitQueue
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.libc.heap import HEAP_BLOCK, Heap
from embedeval_dagster.grading.sdk.zephyr.objects import KernelObjects
from embedeval_dagster.grading.sdk.zephyr.timeouts import wait_us
from embedeval_dagster.grading.verdict import Failure

SLAB_BLOCK = "slab block"
_FREED = b"\xdd"
# A heap keeps about this much for itself, and a header before each block, in units of 8 bytes.
_HEAP_OVERHEAD, _BLOCK_HEADER, _UNIT = 64, 4, 8


@dataclass
class Slab:
    blocks: range
    free: list[int]
    waiters: WaitQueue


class Slabs(KernelObjects[Slab]):
    noun = "memory slab"

    def defined(self, address: int) -> Slab:
        buffer, size, count = self.board.memory.unpack("III", address + 4)
        self.board.memory.read(buffer, size * count)
        blocks = range(buffer, buffer + size * count, size)
        for block in blocks:
            self.board.memory.write(block, _FREED * size)
        return Slab(blocks, list(blocks)[::-1], WaitQueue(self.board, "a slab block"))

    @api()
    def k_mem_slab_init(self, address: int, buffer: int, size: int, count: int) -> int:
        if (buffer | size) % 4 or not size:
            return -Errno.EINVAL
        self.board.memory.pack("III", address + 4, buffer, size, count)
        self.put(address, self.defined(address))
        return 0

    @api()
    def k_mem_slab_alloc(self, address: int, result: int, timeout: I64) -> int:
        slab, wait = self.get(address), wait_us(self.board, timeout, "k_mem_slab_alloc")
        memory = self.board.memory
        if slab.free:
            block = slab.free.pop()
            if memory.read(block, 4) != _FREED * 4:
                raise Failure("use_after_free", "C5", "a free slab block was written to")
            self.board.ledger.acquire(SLAB_BLOCK, block)
        else:
            block = slab.waiters.wait(wait) or 0
        memory.set_word(result, block)
        return 0 if block else -Errno.ENOMEM if wait == 0 else -Errno.EAGAIN

    @api()
    def k_mem_slab_free(self, address: int, block: int) -> None:
        slab = self.get(address)
        if block not in slab.blocks or block in slab.free:
            what = "twice" if block in slab.free else "that is not one of the slab's"
            raise Failure("bad_free", "C5", f"a slab block was freed {what}")
        self.board.memory.write(block, _FREED * slab.blocks.step)
        if not slab.waiters.wake_one(block):
            slab.free.append(block)
            self.board.ledger.release(SLAB_BLOCK, block)

    @api()
    def k_mem_slab_num_free_get(self, address: int) -> int:
        return len(self.get(address).free)

    @api()
    def k_mem_slab_num_used_get(self, address: int) -> int:
        return len(self.get(address).blocks) - self.k_mem_slab_num_free_get(address)


@dataclass
class PrivateHeap:
    room: int
    costs: dict[int, int] = field(default_factory=dict)


class PrivateHeaps(KernelObjects[PrivateHeap]):
    """They run out as real ones do, but never fragment."""

    noun = "heap"

    def defined(self, address: int) -> PrivateHeap:
        return PrivateHeap(self.board.memory.word(address + 8) - _HEAP_OVERHEAD)

    @api()
    def k_heap_init(self, address: int, memory: int, size: int) -> None:
        self.board.memory.read(memory, size)
        self.board.memory.pack("II", address + 4, memory, size)
        self.put(address, self.defined(address))

    @api()
    def k_heap_alloc(self, address: int, size: int, timeout: I64) -> int:
        return self.k_heap_aligned_alloc(address, 4, size, timeout)

    @api()
    def k_heap_calloc(self, address: int, count: int, size: int, timeout: I64) -> int:
        if block := self.k_heap_alloc(address, count * size, timeout):
            self.board.memory.write(block, bytes(count * size))
        return block

    @api()
    def k_heap_aligned_alloc(self, address: int, align: int, size: int, timeout: I64) -> int:
        board, heap = self.board, self.get(address)
        cost = -(-(size + _BLOCK_HEADER) // _UNIT) * _UNIT
        wait = wait_us(board, timeout, "k_heap_alloc")
        if not size or not board.wait(lambda: cost <= heap.room, wait, "heap memory"):
            return 0
        block = board.memory.allocate(size, f"a {size}-byte heap block", max(align, 4))
        heap.room, heap.costs[block] = heap.room - cost, cost
        board.ledger.acquire(HEAP_BLOCK, block)
        return block

    @api()
    def k_heap_free(self, address: int, block: int) -> None:
        if block:
            heap = self.get(address)
            if block not in heap.costs:
                raise Failure("bad_free", "C5", "a block was freed that this heap has not lent")
            self.board.memory.free(block)
            self.board.ledger.release(HEAP_BLOCK, block)
            heap.room += heap.costs.pop(block)


class SystemHeap(Model):
    """It shares libc's accounts. Unlike malloc, it may be used in an interrupt."""

    @api(fails=0)
    def k_malloc(self, size: int) -> int:
        return self.board.model(Heap).allocate(size)

    @api(fails=0)
    def k_calloc(self, count: int, size: int) -> int:
        return self.board.model(Heap).calloc(count, size)

    @api(fails=0)
    def k_realloc(self, block: int, size: int) -> int:
        return self.board.model(Heap).realloc(block, size)

    @api(fails=0)
    def k_aligned_alloc(self, align: int, size: int) -> int:
        return self.board.model(Heap).aligned_alloc(align, size)

    @api()
    def k_free(self, block: int) -> None:
        self.board.model(Heap).release(block)
