"""Message queues, and the linked queue behind FIFOs and LIFOs."""

from collections import deque
from dataclasses import dataclass, field

from embedeval_dagster.grading.machine.arguments import I64
from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.machine.waiting import WaitQueue
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.objects import KernelObjects
from embedeval_dagster.grading.sdk.zephyr.timeouts import wait_us
from embedeval_dagster.grading.verdict import Failure


@dataclass
class MessageQueue:
    size: int
    capacity: int
    # Each waiter offers the address of its own message.
    readers: WaitQueue
    writers: WaitQueue
    messages: deque[bytes] = field(default_factory=deque)


class MessageQueues(KernelObjects[MessageQueue]):
    noun = "message queue"

    def defined(self, address: int) -> MessageQueue:
        board = self.board
        buffer, size, capacity = board.memory.unpack("III", address + 4)
        board.memory.read(buffer, size * capacity)
        return MessageQueue(
            size, capacity, WaitQueue(board, "a message"), WaitQueue(board, "room in a queue")
        )

    @api()
    def k_msgq_init(self, address: int, buffer: int, size: int, capacity: int) -> None:
        self.board.memory.pack("III", address + 4, buffer, size, capacity)
        self.put(address, self.defined(address))

    @api()
    def k_msgq_put(self, address: int, data: int, timeout: I64) -> int:
        queue, wait = self.get(address), wait_us(self.board, timeout, "k_msgq_put")
        if len(queue.messages) == queue.capacity:
            return self._wait(queue.writers, wait, data)
        message = self.board.memory.read(data, queue.size)
        if reader := queue.readers.first():
            self.board.memory.write(queue.readers.offer_of(reader), message)
            queue.readers.wake(reader, 0)
        else:
            queue.messages.append(message)
        return 0

    @api()
    def k_msgq_get(self, address: int, data: int, timeout: I64) -> int:
        queue, wait = self.get(address), wait_us(self.board, timeout, "k_msgq_get")
        if not queue.messages:
            return self._wait(queue.readers, wait, data)
        self.board.memory.write(data, queue.messages.popleft())
        if writer := queue.writers.first():
            queue.messages.append(
                self.board.memory.read(queue.writers.offer_of(writer), queue.size)
            )
            queue.writers.wake(writer, 0)
        return 0

    @api()
    def k_msgq_peek(self, address: int, data: int) -> int:
        return self.k_msgq_peek_at(address, data, 0)

    @api()
    def k_msgq_peek_at(self, address: int, data: int, index: int) -> int:
        messages = self.get(address).messages
        if index >= len(messages):
            return -Errno.ENOMSG
        self.board.memory.write(data, messages[index])
        return 0

    @api()
    def k_msgq_purge(self, address: int) -> None:
        queue = self.get(address)
        queue.messages.clear()
        for waiters in (queue.readers, queue.writers):
            waiters.wake_all(-Errno.ENOMSG)

    @api()
    def k_msgq_num_used_get(self, address: int) -> int:
        return len(self.get(address).messages)

    @api()
    def k_msgq_num_free_get(self, address: int) -> int:
        return self.get(address).capacity - self.k_msgq_num_used_get(address)

    @staticmethod
    def _wait(waiters: WaitQueue, wait: int | None, data: int) -> int:
        if wait == 0:
            return -Errno.ENOMSG
        result: int | None = waiters.wait(wait, data)
        return -Errno.EAGAIN if result is None else result


@dataclass
class LinkedQueue:
    readers: WaitQueue
    items: deque[int] = field(default_factory=deque)
    cancellations: int = 0


class LinkedQueues(KernelObjects[LinkedQueue]):
    """The kernel owns the first word of an item for as long as it is queued."""

    noun = "FIFO or LIFO"

    def defined(self, address: int) -> LinkedQueue:
        return LinkedQueue(WaitQueue(self.board, "an item in a queue"))

    @api("k_queue_init", "k_fifo_init", "k_lifo_init")
    def init(self, address: int) -> None:
        self.put(address, self.defined(address))

    @api("k_queue_append", "k_fifo_put")
    def append(self, address: int, item: int) -> None:
        if self._links(queue := self.get(address), item):
            queue.items.append(item)

    @api("k_queue_prepend", "k_lifo_put")
    def prepend(self, address: int, item: int) -> None:
        if self._links(queue := self.get(address), item):
            queue.items.appendleft(item)

    @api()
    def k_queue_unique_append(self, address: int, item: int) -> int:
        if is_new := item not in self.get(address).items:
            self.append(address, item)
        return is_new

    @api("k_queue_get", "k_fifo_get", "k_lifo_get")
    def take(self, address: int, timeout: I64) -> int:
        queue, wait = self.get(address), wait_us(self.board, timeout, "k_queue_get")
        if not queue.items:
            return queue.readers.wait(wait) or 0
        if self.board.memory.word(queue.items[0]):
            detail = "the link word of a queued item was overwritten"
            raise Failure("corrupt_queue", "C5", detail)
        return queue.items.popleft()

    @api()
    def k_queue_remove(self, address: int, item: int) -> int:
        items = self.get(address).items
        if found := item in items:
            items.remove(item)
        return found

    @api("k_queue_cancel_wait", "k_fifo_cancel_wait")
    def cancel_wait(self, address: int) -> None:
        queue = self.get(address)
        queue.cancellations += 1
        queue.readers.wake_one(0)

    @api("k_queue_is_empty", "k_fifo_is_empty")
    def is_empty(self, address: int) -> int:
        return not self.get(address).items

    @api("k_queue_peek_head", "k_fifo_peek_head")
    def peek_head(self, address: int) -> int:
        return next(iter(self.get(address).items), 0)

    @api("k_queue_peek_tail", "k_fifo_peek_tail")
    def peek_tail(self, address: int) -> int:
        return next(reversed(self.get(address).items), 0)

    def _links(self, queue: LinkedQueue, item: int) -> bool:
        """False if a waiting thread took the item instead."""
        if any(item in other.items for other in self.states.values()):
            raise Failure("corrupt_queue", "C5", "an item was queued while it was still in a queue")
        if queue.readers.wake_one(item):
            return False
        self.board.memory.set_word(item, 0)
        return True
