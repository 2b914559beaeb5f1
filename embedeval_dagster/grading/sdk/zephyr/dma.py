"""A DMA controller that runs lists of blocks between memory and the FIFOs of peripherals."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from embedeval_dagster.grading.machine.clock import Timer
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.grading.verdict import Failure

_TO_PERIPHERAL, _TO_MEMORY = 1, 2
_INCREMENT, _NO_CHANGE = 0, 2
_COMPLETE, _BLOCK = 0, 1
_CHANNELS = 4


@dataclass
class Port:
    """A peripheral's data register."""

    slot: int
    width: int
    # Microseconds for each item of that width.
    pace: float
    take: Callable[[bytes], object] = lambda _: None
    give: Callable[[int], bytes] = bytes
    on_start: Callable[[], object] = lambda: None
    # While set, blocks that start do not end.
    stalled: bool = False
    # This many of the next blocks end in a bus error.
    faults: int = 0
    # How many bytes of a block of this size have moved by then.
    moved_before_fault: Callable[[int], int] = lambda size: size // 2
    # If set, it is read item by item: called with the bytes that a stopped block had taken.
    on_stop: Callable[[int], bytes] | None = None


@dataclass
class Channel:
    number: int
    device: int = 0
    port: Port | None = None
    outward: bool = False
    # The address in memory and the size of each block.
    blocks: list[tuple[int, int]] = field(default_factory=list)
    calls_for_blocks: bool = False
    calls_for_errors: bool = True
    callback: int = 0
    user_data: int = 0
    busy: bool = False
    index: int = 0
    left: int = 0
    began_at: int = 0
    seen: tuple[bytes, bytes] = (b"", b"")
    timer: Timer | None = None
    statuses: deque[int] = field(default_factory=deque)

    def uses(self, address: int, size: int) -> bool:
        blocks = self.blocks[self.index :] if self.busy else []
        return any(start < address + size and address < start + length for start, length in blocks)


class Dma(Model):
    """It has no cyclic mode. Stopping a channel also withdraws its pending interrupt."""

    def setup(self) -> None:
        self.ports: dict[int, Port] = {}
        self.channels = [Channel(number) for number in range(_CHANNELS)]
        self.most_blocks, self.largest_block = 1, 0xFFFF
        # Channels that other drivers have requested.
        self.taken: set[int] = set()
        self.board.interrupts.connect(
            self._handle_interrupt, lambda: any(channel.statuses for channel in self.channels)
        )

    @property
    def busy(self) -> bool:
        return any(channel.busy for channel in self.channels)

    def uses(self, address: int, size: int) -> bool:
        return any(channel.uses(address, size) for channel in self.channels)

    def finish_now(self) -> None:
        """End the block that each running channel is on, stalled or not."""
        for channel in self.channels:
            if channel.busy:
                self._end_block(channel)

    @api(fails=-Errno.EINVAL)
    def dma_request_channel(self, device: int, wanted: int) -> int:
        self.board.model(Devices).use(device, "dma")
        for number in range(_CHANNELS):
            if number not in self.taken and not self.board.ledger.holds("DMA channel", number):
                self.board.ledger.acquire("DMA channel", number)
                return number
        return -Errno.EINVAL

    @api()
    def dma_release_channel(self, device: int, number: int) -> None:
        if channel := self._channel(device, number):
            if channel.busy:
                raise Failure(
                    "dma_running", "A5", "a DMA channel was released while it was running"
                )
            self.board.ledger.release("DMA channel", number)

    @api(fails=-Errno.EIO)
    def dma_config(self, device: int, number: int, config: int) -> int:
        if (channel := self._channel(device, number)) is None:
            return -Errno.EINVAL
        if channel.busy:
            return -Errno.EBUSY
        bits, *widths, count, head, user_data, callback = self.board.memory.unpack(
            "IHH4x4I", config
        )
        direction = bits >> 8 & 7
        if direction not in (_TO_PERIPHERAL, _TO_MEMORY) or bits >> 29 & 1:
            return -Errno.ENOTSUP
        if not 0 < count <= self.most_blocks:
            return -Errno.EINVAL
        outward, blocks = direction == _TO_PERIPHERAL, []
        for _ in range(count):
            *ends, size, head, flags = self.board.memory.unpack("II12xIIH", head)
            adjustments = [flags >> 2 & 3, flags >> 4 & 3]
            if not outward:
                ends.reverse()
                adjustments.reverse()
            port = self._port(ends[1])
            if adjustments != [_INCREMENT, _NO_CHANGE]:
                detail = "the memory address must advance and the register's must not"
                raise Failure("dma_setup", "F3", detail)
            if bits & 0xFF != port.slot or widths != [port.width] * 2:
                raise Failure(
                    "dma_setup", "F3", "the slot or data size does not suit the peripheral"
                )
            if not self._fits(port, ends[0], size):
                return -Errno.EINVAL
            blocks.append((ends[0], size))
        channel.device, channel.port, channel.outward, channel.blocks = (
            device,
            port,
            outward,
            blocks,
        )
        channel.calls_for_blocks, channel.calls_for_errors = (
            bool(bits >> 12 & 1),
            not bits >> 13 & 1,
        )
        channel.callback, channel.user_data = callback, user_data
        return 0

    @api()
    def dma_reload(self, device: int, number: int, source: int, target: int, size: int) -> int:
        if (channel := self._channel(device, number)) is None or channel.port is None:
            return -Errno.EINVAL
        if channel.busy:
            return -Errno.EBUSY
        address, register = (source, target) if channel.outward else (target, source)
        if not self._fits(self._port(register), address, size):
            return -Errno.EINVAL
        channel.blocks = [(address, size)]
        return 0

    @api(fails=-Errno.EIO)
    def dma_start(self, device: int, number: int) -> int:
        if (channel := self._channel(device, number)) is None or channel.port is None:
            return -Errno.EINVAL
        if not channel.busy:
            channel.port.on_start()
            channel.busy, channel.index = True, 0
            channel.left = sum(size for _, size in channel.blocks)
            self._begin_block(channel)
        return 0

    @api()
    def dma_stop(self, device: int, number: int) -> int:
        if (channel := self._channel(device, number)) is None:
            return -Errno.EINVAL
        if channel.timer:
            channel.timer.cancel()
        if channel.port and channel.port.on_stop and (moved := self._progress(channel)):
            self.board.cache.dma_write(
                channel.blocks[channel.index][0], channel.port.on_stop(moved)
            )
            channel.left -= moved
        channel.busy = False
        channel.statuses.clear()
        return 0

    @api()
    def dma_get_status(self, device: int, number: int, status: int) -> int:
        if (channel := self._channel(device, number)) is None:
            return -Errno.EINVAL
        direction = _TO_PERIPHERAL if channel.outward else _TO_MEMORY
        left = channel.left - self._progress(channel)
        self.board.memory.pack("?3xII", status, channel.busy, direction, left)
        return 0

    def _progress(self, channel: Channel) -> int:
        """The bytes that have moved of the block that is running."""
        port = channel.port
        if port is None or not channel.busy or port.stalled:
            return 0
        items = int((self.board.now - channel.began_at) / port.pace)
        return min(items * port.width, channel.blocks[channel.index][1] - port.width)

    def _channel(self, device: int, number: int) -> Channel | None:
        self.board.model(Devices).use(device, "dma")
        if number in self.taken:
            raise Failure(
                "foreign_channel", "F3", f"DMA channel {number} belongs to another driver"
            )
        return self.channels[number] if number < _CHANNELS else None

    def _port(self, register: int) -> Port:
        if register not in self.ports:
            raise Failure("dma_setup", "F3", f"{register:#x} is no peripheral's data register")
        return self.ports[register]

    def _fits(self, port: Port, address: int, size: int) -> bool:
        return 0 < size <= self.largest_block and not (address | size) % port.width

    def _views(self, address: int, size: int) -> tuple[bytes, bytes]:
        """A block as DMA sees it, and as the CPU does."""
        return self.board.cache.dma_read(address, size), self.board.memory.read(address, size)

    def _begin_block(self, channel: Channel) -> None:
        port, (address, size) = channel.port, channel.blocks[channel.index]
        assert port is not None
        channel.began_at = self.board.now
        if channel.outward:
            channel.seen = self._views(address, size)
        if not port.stalled:
            duration = 1 + int(port.pace * size / port.width)
            channel.timer = self.board.clock.after(duration, lambda: self._end_block(channel))

    def _end_block(self, channel: Channel) -> None:
        port, (address, size) = channel.port, channel.blocks[channel.index]
        assert port is not None
        if channel.timer:
            channel.timer.cancel()
        moved = port.moved_before_fault(size) if port.faults else size
        if not channel.outward:
            self.board.cache.dma_write(address, port.give(moved))
        elif self._views(address, size) != channel.seen:
            raise Failure("buffer_in_use", "A5", "a buffer was changed while DMA was sending it")
        else:
            port.take(channel.seen[0][:moved])
        channel.left -= moved
        channel.index += 1
        channel.busy = not port.faults and channel.index < len(channel.blocks)
        if port.faults:
            port.faults -= 1
            channel.statuses.extend([-Errno.EIO] if channel.calls_for_errors else [])
        elif channel.busy:
            channel.statuses.extend([_BLOCK] if channel.calls_for_blocks else [])
            self._begin_block(channel)
        else:
            channel.statuses.append(_COMPLETE)

    def _handle_interrupt(self) -> None:
        channel = next(channel for channel in self.channels if channel.statuses)
        status = channel.statuses.popleft()
        if channel.callback:
            self.board.invoke(
                channel.callback, channel.device, channel.user_data, channel.number, status
            )
