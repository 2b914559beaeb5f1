"""Queues and queue sets."""

from collections import deque
from typing import Any

from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.machine.waiting import Mutex, WaitQueue
from embedeval_dagster.grading.sdk.freertos.kernel import Kernel, KernelModel, require
from embedeval_dagster.grading.verdict import Ungraded

QUEUE_SIZE = 80
_HANDLE_SIZE = 4


class Queue:
    """Also a semaphore, whose items are empty, and the timer task's list of commands."""

    def __init__(self, kernel: Kernel, length: int, item_size: int, what: str = "a queue") -> None:
        require(length, f"{what} was created with a length of 0")
        self._kernel = kernel
        self.length, self.item_size = length, item_size
        self.items: deque[Any] = deque()
        self.senders = WaitQueue(kernel.board, f"room in {what}")
        self.receivers = WaitQueue(kernel.board, what)
        # The set that it is in, and its own handle, which it posts there.
        self.membership: tuple[Queue, bytes] | None = None

    def has_room(self) -> bool:
        return len(self.items) < self.length

    def wait_for_room(self, ticks: int) -> bool:
        return self._kernel.wait_until(self.has_room, self.senders, ticks)

    def wait_for_item(self, ticks: int) -> bool:
        return self._kernel.wait_until(lambda: self.items, self.receivers, ticks)

    def put(self, item: object, ticks: int = 0, front: bool = False) -> bool:
        if not self.wait_for_room(ticks):
            return False
        self.items.insert(0 if front else len(self.items), item)
        if self.membership:
            queue_set, handle = self.membership
            require(queue_set.put(handle), "a queue set is too short for its members", "E6")
        else:
            self._kernel.wake(self.receivers)
        return True

    def pop(self) -> Any:
        self._kernel.wake(self.senders)
        return self.items.popleft()


class Queues(KernelModel):
    @api("xQueueCreate", isr=False, fails=0)
    def create(self, length: int, item_size: int) -> int:
        queue = Queue(self.kernel, length, item_size)
        return self.kernel.create(queue, QUEUE_SIZE + length * item_size)

    @api("xQueueCreateStatic", isr=False)
    def create_static(self, length: int, item_size: int, items: int, storage: int) -> int:
        queue = Queue(self.kernel, length, item_size)
        return self.kernel.create_at(queue, storage, items, length * item_size)

    @api("xQueueReset", isr=False)
    def reset(self, handle: int) -> int:
        queue = self._queue(handle)
        queue.items.clear()
        self.kernel.wake(queue.senders)
        return 1

    @api("xQueueSend", "xQueueSendToBack", isr=False)
    def send(self, handle: int, item: int, ticks: int) -> int:
        return self._send(handle, item, ticks, front=False)

    @api("xQueueSendToFront", isr=False)
    def send_to_front(self, handle: int, item: int, ticks: int) -> int:
        return self._send(handle, item, ticks, front=True)

    @api("xQueueOverwrite", isr=False)
    def overwrite(self, handle: int, item: int) -> int:
        queue = self._queue(handle)
        require(queue.length == 1, "xQueueOverwrite() was used on a queue longer than 1")
        if not queue.items:
            return self.send(handle, item, 0)
        queue.items[0] = self.board.memory.read(item, queue.item_size)
        self.kernel.wake(queue.receivers)
        return 1

    @api("xQueueReceive", isr=False)
    def receive(self, handle: int, item: int, ticks: int) -> int:
        queue = self._queue(handle)
        if arrived := queue.wait_for_item(ticks):
            self.board.memory.write(item, queue.pop())
        return arrived

    @api("xQueuePeek", isr=False)
    def peek(self, handle: int, item: int, ticks: int) -> int:
        queue = self._queue(handle)
        if arrived := queue.wait_for_item(ticks):
            self.board.memory.write(item, queue.items[0])
            self.kernel.wake(queue.receivers)
        return arrived

    @api("uxQueueSpacesAvailable", isr=False)
    def spaces(self, handle: int) -> int:
        return self.length(handle) - len(self._queue(handle).items)

    @api("uxQueueGetQueueLength")
    def length(self, handle: int) -> int:
        return self._queue(handle).length

    @api("uxQueueGetQueueItemSize")
    def item_size(self, handle: int) -> int:
        return self._queue(handle).item_size

    @api("xQueueSendFromISR", "xQueueSendToBackFromISR")
    def send_from_isr(self, handle: int, item: int, woken: int) -> int:
        with self.kernel.reporting(woken):
            return self.send(handle, item, 0)

    @api("xQueueSendToFrontFromISR")
    def send_to_front_from_isr(self, handle: int, item: int, woken: int) -> int:
        with self.kernel.reporting(woken):
            return self.send_to_front(handle, item, 0)

    @api("xQueueOverwriteFromISR")
    def overwrite_from_isr(self, handle: int, item: int, woken: int) -> int:
        with self.kernel.reporting(woken):
            return self.overwrite(handle, item)

    @api("xQueueReceiveFromISR")
    def receive_from_isr(self, handle: int, item: int, woken: int) -> int:
        with self.kernel.reporting(woken):
            return self.receive(handle, item, 0)

    @api("xQueuePeekFromISR")
    def peek_from_isr(self, handle: int, item: int) -> int:
        if items := self._queue(handle).items:
            self.board.memory.write(item, items[0])
        return bool(items)

    @api("xQueueIsQueueEmptyFromISR")
    def is_empty(self, handle: int) -> int:
        return not self._queue(handle).items

    @api("xQueueIsQueueFullFromISR")
    def is_full(self, handle: int) -> int:
        return not self._queue(handle).has_room()

    @api("vQueueAddToRegistry", "vQueueUnregisterQueue")
    def register(self) -> None:
        """The registry is only for debuggers."""

    @api("xQueueCreateSet", isr=False, fails=0)
    def create_set(self, length: int) -> int:
        return self.create(length, _HANDLE_SIZE)

    @api("xQueueCreateSetStatic", isr=False)
    def create_set_static(self, length: int, items: int, storage: int) -> int:
        return self.create_static(length, _HANDLE_SIZE, items, storage)

    @api("xQueueAddToSet", isr=False)
    def add_to_set(self, handle: int, queue_set: int) -> int:
        if isinstance(self.kernel.find(handle, object), Mutex):
            raise Ungraded("a mutex in a queue set is not modelled")
        member = self._queue(handle)
        if member.membership or member.items:
            return 0
        member.membership = self._queue(queue_set), handle.to_bytes(_HANDLE_SIZE, "little")
        return 1

    @api("xQueueRemoveFromSet", isr=False)
    def remove_from_set(self, handle: int, queue_set: int) -> int:
        member = self._queue(handle)
        if member.items or not member.membership:
            return 0
        if removable := member.membership[0] is self._queue(queue_set):
            member.membership = None
        return removable

    @api("xQueueSelectFromSet", isr=False)
    def select(self, handle: int, ticks: int) -> int:
        queue_set = self._queue(handle)
        return int.from_bytes(queue_set.pop(), "little") if queue_set.wait_for_item(ticks) else 0

    @api("xQueueSelectFromSetFromISR")
    def select_from_isr(self, handle: int) -> int:
        return self.select(handle, 0)

    def _send(self, handle: int, item: int, ticks: int, front: bool) -> bool:
        queue = self._queue(handle)
        # The item is copied when there is room, not when the call is made.
        return queue.wait_for_room(ticks) and queue.put(
            self.board.memory.read(item, queue.item_size), front=front
        )

    def _queue(self, handle: int) -> Queue:
        return self.kernel.find(handle, Queue)
