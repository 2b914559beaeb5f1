"""The DMA mapping API, on a system whose cache is not coherent."""

from embedeval_dagster.grading.machine import layout
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.linux.devices import Device
from embedeval_dagster.grading.sdk.linux.library import Slab
from embedeval_dagster.grading.verdict import Failure

_TO_DEVICE, _MAPPING_ERROR = 1, 0xFFFF_FFFF
# Devices see memory at another address than the CPU does.
_BUS_OFFSET = 0x6000_0000


class DmaMapping(Model):
    def setup(self) -> None:
        self.board.cache.enabled = True
        self._mappings: list[range] = []

    def cpu_address(self, bus_address: int, size: int) -> int:
        """For a device: where its access lands. It must lie in a mapping."""
        if not any(bus_address in m and bus_address + size <= m.stop for m in self._mappings):
            raise Failure(
                "unmapped_dma", "A5", "the device accessed memory that is not mapped for it"
            )
        return bus_address - _BUS_OFFSET

    @api(fails=_MAPPING_ERROR)
    def dma_map_single(self, _device: int, buffer: int, size: int) -> int:
        if not layout.ARENA <= buffer < layout.STACKS:
            raise Failure(
                "bad_dma_buffer", "A4", "stack and module memory cannot be mapped for DMA"
            )
        self.board.cache.clean(buffer, size)
        self._mappings.append(range(buffer + _BUS_OFFSET, buffer + _BUS_OFFSET + size))
        self.board.ledger.acquire("DMA mapping", self._mappings[-1])
        return self._mappings[-1].start

    @api()
    def dma_unmap_single(self, device: int, address: int, size: int, direction: int) -> None:
        self.board.ledger.release("DMA mapping", range(address, address + size))
        self.dma_sync_single_for_cpu(device, address, size, direction)
        self._mappings.remove(range(address, address + size))

    @api()
    def dma_sync_single_for_cpu(
        self, _device: int, address: int, size: int, direction: int
    ) -> None:
        if direction != _TO_DEVICE:
            self.board.cache.invalidate(self.cpu_address(address, size), size)

    @api()
    def dma_sync_single_for_device(self, _device: int, address: int, size: int) -> None:
        self.board.cache.clean(self.cpu_address(address, size), size)

    @api(fails=0)
    def dma_alloc_coherent(self, device: int, size: int, handle: int, flags: int) -> int:
        if buffer := self.board.model(Slab).kzalloc(size, flags):
            self.board.cache.uncached.append(range(buffer, buffer + size))
            self.board.memory.set_word(handle, self.dma_map_single(device, buffer, size))
        return buffer

    @api(fails=0)
    def dmam_alloc_coherent(self, device: int, size: int, handle: int, flags: int) -> int:
        if buffer := self.dma_alloc_coherent(device, size, handle, flags):
            release = self.dma_free_coherent
            self.board.model(Device).manage(
                lambda: release(device, size, buffer, buffer + _BUS_OFFSET)
            )
        return buffer

    @api()
    def dma_free_coherent(self, device: int, size: int, buffer: int, address: int) -> None:
        self.dma_unmap_single(device, address, size, _TO_DEVICE)
        self.board.model(Slab).kfree(buffer)
