"""A write-back data cache that DMA does not see, at its most unhelpful.

Every line is always cached, so stale data is never refreshed by luck, and a dirty line is written
back just after DMA has filled it.
"""

from embedeval_dagster.grading.machine import layout
from embedeval_dagster.grading.machine.memory import UNINITIALISED, Memory
from embedeval_dagster.grading.verdict import Failure

_LINE = layout.CACHE_LINE


class DataCache:
    def __init__(self, memory: Memory, uncached: range) -> None:
        self._memory = memory
        # RAM when the whole cache was last clean, by start address. Stacks begin dirty.
        self._all_clean = memory.snapshot(stacks=False)
        # Off unless a scenario turns it on: DMA and the CPU then see the same memory.
        self.enabled = False
        self.uncached = [uncached]
        # By line: what DMA sees, and what the CPU's copy held when it was last clean.
        self._behind: dict[int, bytes] = {}
        self._clean: dict[int, bytes] = {}

    def dma_read(self, address: int, size: int) -> bytes:
        seen_by_cpu = self._memory.read(address, size)
        if not self._caches(address):
            return seen_by_cpu
        lines = b"".join(self._stored(line) for line in _lines(address, size))
        return lines[address % _LINE :][:size]

    def dma_write(self, address: int, data: bytes) -> None:
        if not self._caches(address):
            self._memory.write(address, data)
            return
        self._memory.read(address, len(data))  # Checks the bounds.
        for line in _lines(address, len(data)):
            content = bytearray(self._stored(line))
            start, stop = max(address, line), min(address + len(data), line + _LINE)
            content[start - line : stop - line] = data[start - address : stop - address]
            self._behind[line] = bytes(content)
            self.clean(line, _LINE)

    def clean(self, address: int, size: int) -> None:
        """Write dirty lines back, so that DMA sees them."""
        for line in self._cached_lines(address, size):
            self._stored(line)
            if (copy := self._copy(line)) != self._clean[line]:
                self._behind[line] = self._clean[line] = copy

    def invalidate(self, address: int, size: int) -> None:
        """Drop lines, dirty or not, so that the CPU sees what DMA wrote."""
        lines = self._cached_lines(address, size)
        block = self._memory.block_at(address)
        if lines and block and (lines.start < block.span.start or lines.stop > block.span.stop):
            detail = f"invalidating {block.name} also drops data that shares its cache lines"
            raise Failure("shared_cache_line", "A4", detail)
        self._refill(lines)

    def clean_and_invalidate(self, address: int, size: int) -> None:
        self.clean(address, size)
        lines = self._cached_lines(address, size)
        # A neighbour written during the transfer would have taken the stale line back with it.
        if any(self._behind[line] != self._clean[line] for line in lines):
            self.invalidate(address, size)

    def clean_all(self, invalidate: bool = False) -> None:
        self._all_clean = self._memory.snapshot(stacks=True)
        for line in list(self._behind):
            self.clean(line, _LINE)
            if invalidate:
                self._refill(_lines(line, _LINE))

    def _refill(self, lines: range) -> None:
        for line in lines:
            self._clean[line] = self._stored(line)
            self._memory.ram[line - layout.RAM : line - layout.RAM + _LINE] = self._clean[line]

    def _caches(self, address: int) -> bool:
        in_ram = layout.RAM <= address < layout.RAM_END
        return self.enabled and in_ram and not any(address in span for span in self.uncached)

    def _cached_lines(self, address: int, size: int) -> range:
        size = min(size, layout.RAM_SIZE, layout.RAM_END - address)
        return _lines(address, size) if self._caches(address) else range(0)

    def _copy(self, line: int) -> bytes:
        return self._memory.ram[line - layout.RAM : line - layout.RAM + _LINE]

    def _stored(self, line: int) -> bytes:
        if line not in self._behind:
            start = max(start for start in self._all_clean if start <= line)
            content = self._all_clean[start][line - start : line - start + _LINE]
            self._behind[line] = self._clean[line] = content.ljust(_LINE, UNINITIALISED)
        return self._behind[line]


def _lines(address: int, size: int) -> range:
    if size <= 0:
        return range(0)
    return range(address - address % _LINE, -(-(address + size) // _LINE) * _LINE, _LINE)
