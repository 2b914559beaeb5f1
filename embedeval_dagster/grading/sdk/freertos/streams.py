"""Stream and message buffers. They wait on a task notification, as the real ones do."""

from dataclasses import dataclass, field

from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.sdk.freertos.kernel import FOREVER, KernelModel, require
from embedeval_dagster.grading.sdk.freertos.notifications import Action, Notifications
from embedeval_dagster.grading.sdk.freertos.tasks import Tasks

_BUFFER_SIZE = 40
_LENGTH_SIZE = 4


@dataclass
class Stream:
    capacity: int
    trigger_level: int
    # The size of the length in front of each message. A plain stream has none.
    header: int = 0
    index: int = 0
    data: bytearray = field(default_factory=bytearray)
    # The handle of the task that waits to "read" or to "write".
    waiting: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        require(self.capacity >= self.header, "a stream or message buffer is too small to use")
        require(self.trigger_level <= self.capacity + 1, "a trigger level is above the size")

    @property
    def room(self) -> int:
        return self.capacity - len(self.data)

    @property
    def next_length(self) -> int:
        return int.from_bytes(self.data[: self.header], "little")


class Streams(KernelModel):
    @api("xStreamBufferCreate", isr=False, fails=0)
    def create(self, size: int, trigger_level: int) -> int:
        return self.kernel.create(Stream(size, trigger_level), _BUFFER_SIZE + size + 1)

    @api("xMessageBufferCreate", isr=False, fails=0)
    def create_messages(self, size: int) -> int:
        return self.kernel.create(Stream(size, 1, _LENGTH_SIZE), _BUFFER_SIZE + size + 1)

    @api("xStreamBufferCreateStatic", isr=False)
    def create_static(self, size: int, trigger_level: int, data: int, storage: int) -> int:
        # A ring keeps one byte free, and only the dynamic calls add it.
        return self.kernel.create_at(Stream(size - 1, trigger_level), storage, data, size)

    @api("xMessageBufferCreateStatic", isr=False)
    def create_messages_static(self, size: int, data: int, storage: int) -> int:
        return self.kernel.create_at(Stream(size - 1, 1, _LENGTH_SIZE), storage, data, size)

    @api("vStreamBufferDelete", "vMessageBufferDelete", isr=False)
    def delete(self, handle: int) -> None:
        require(not self._stream(handle).waiting, "a buffer was deleted while a task waits", "D10")
        self.kernel.destroy(handle)

    @api("xStreamBufferSend", "xMessageBufferSend", isr=False)
    def send(self, handle: int, data: int, size: int, ticks: int) -> int:
        stream, deadline = self._stream(handle), self.kernel.deadline(ticks)
        needed = size + stream.header if stream.header else min(size, stream.capacity)
        while stream.room < needed <= stream.capacity and self.kernel.time_until(deadline) != 0:
            left = FOREVER if deadline is None else deadline - self.kernel.tick
            self._wait(stream, "write", left)
        return self.send_from_isr(handle, data, size, 0)

    @api("xStreamBufferSendFromISR", "xMessageBufferSendFromISR")
    def send_from_isr(self, handle: int, data: int, size: int, woken: int) -> int:
        stream = self._stream(handle)
        if not stream.header:
            size = min(size, stream.room)
        if not size or size + stream.header > stream.room:
            return 0
        stream.data += size.to_bytes(_LENGTH_SIZE, "little")[: stream.header]
        stream.data += self.board.memory.read(data, size)
        if len(stream.data) >= stream.trigger_level:
            self._wake(stream, "read", woken)
        return size

    @api("xStreamBufferReceive", "xMessageBufferReceive", isr=False)
    def receive(self, handle: int, data: int, size: int, ticks: int) -> int:
        stream = self._stream(handle)
        if ticks and not stream.data:
            self._wait(stream, "read", ticks)
        return self.receive_from_isr(handle, data, size, 0)

    @api("xStreamBufferReceiveFromISR", "xMessageBufferReceiveFromISR")
    def receive_from_isr(self, handle: int, data: int, size: int, woken: int) -> int:
        stream = self._stream(handle)
        length = stream.next_length if stream.header else min(size, len(stream.data))
        if not 0 < length <= size:
            return 0
        self.board.memory.write(data, stream.data[stream.header : stream.header + length])
        del stream.data[: stream.header + length]
        self._wake(stream, "write", woken)
        return length

    @api("xStreamBufferReset", "xMessageBufferReset", isr=False)
    def reset(self, handle: int) -> int:
        return self.reset_from_isr(handle)

    @api("xStreamBufferResetFromISR", "xMessageBufferResetFromISR")
    def reset_from_isr(self, handle: int) -> int:
        stream = self._stream(handle)
        if not stream.waiting:
            stream.data.clear()
            stream.index = 0
        return not stream.waiting

    @api("xStreamBufferIsEmpty", "xMessageBufferIsEmpty")
    def is_empty(self, handle: int) -> int:
        return not self._stream(handle).data

    @api("xStreamBufferIsFull", "xMessageBufferIsFull")
    def is_full(self, handle: int) -> int:
        return self.room(handle) <= self._stream(handle).header

    @api(
        "xStreamBufferSpacesAvailable",
        "xMessageBufferSpacesAvailable",
        "xMessageBufferSpaceAvailable",
    )
    def room(self, handle: int) -> int:
        return self._stream(handle).room

    @api("xStreamBufferBytesAvailable")
    def available(self, handle: int) -> int:
        return len(self._stream(handle).data)

    @api("xStreamBufferNextMessageLengthBytes", "xMessageBufferNextLengthBytes")
    def next_length(self, handle: int) -> int:
        return self._stream(handle).next_length

    @api("xStreamBufferSetTriggerLevel")
    def set_trigger_level(self, handle: int, level: int) -> int:
        stream = self._stream(handle)
        if fits := level <= stream.capacity:
            stream.trigger_level = level
        return fits

    @api("vStreamBufferSetStreamBufferNotificationIndex")
    def set_index(self, handle: int, index: int) -> None:
        self._stream(handle).index = index

    def _wait(self, stream: Stream, role: str, ticks: int) -> None:
        require(role not in stream.waiting, f"two tasks wait to {role} one stream buffer")
        notifications = self.board.model(Notifications)
        notifications.clear_state_indexed(0, stream.index)
        stream.waiting[role] = self.board.model(Tasks).current()
        notifications.wait_indexed(stream.index, 0, 0, 0, ticks)
        stream.waiting.pop(role, None)

    def _wake(self, stream: Stream, role: str, woken: int) -> None:
        if task := stream.waiting.pop(role, None):
            notifications = self.board.model(Notifications)
            notifications.indexed_from_isr(task, stream.index, 0, Action.NONE, woken)

    def _stream(self, handle: int) -> Stream:
        return self.kernel.find(handle, Stream)
