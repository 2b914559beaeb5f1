"""The heap behind malloc, and behind every SDK's own allocator."""

from embedeval_dagster.grading.machine.model import Model, api

HEAP_BLOCK = "heap block"


class Heap(Model):
    def setup(self) -> None:
        # A scenario sets this to what its prompt promises.
        self.capacity = 64 << 10
        self.used = self.peak = self.allocations = 0
        self._sizes: dict[int, int] = {}

    def allocate(self, size: int, align: int = 8, zeroed: bool = False) -> int:
        """A block that the ledger knows of, or 0."""
        if self.used + size > self.capacity:
            return 0
        address = self.board.memory.allocate(size, f"a {size}-byte heap block", align)
        if zeroed:
            self.board.memory.write(address, bytes(size))
        self._sizes[address] = size
        self.used += size
        self.peak = max(self.peak, self.used)
        self.allocations += 1
        self.board.ledger.acquire(HEAP_BLOCK, address)
        return address

    @api("free", isr=False)
    def release(self, address: int) -> None:
        if address:
            self.board.memory.free(address)
            self.board.ledger.release(HEAP_BLOCK, address)
            self.used -= self._sizes.pop(address)

    @api(isr=False, fails=0)
    def malloc(self, size: int) -> int:
        return self.allocate(size)

    @api(isr=False, fails=0)
    def calloc(self, count: int, size: int) -> int:
        return self.allocate(count * size, zeroed=True)

    @api(isr=False, fails=0)
    def aligned_alloc(self, align: int, size: int) -> int:
        return self.allocate(size, max(align, 8))

    @api(isr=False, fails=0)
    def realloc(self, address: int, size: int) -> int:
        if moved := self.allocate(size):
            kept = self.board.memory.read(address, min(size, self._sizes.get(address, 0)))
            self.board.memory.write(moved, kept)
            self.release(address)
        return moved
