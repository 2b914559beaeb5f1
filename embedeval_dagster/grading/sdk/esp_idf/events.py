"""The default event loop, which the application has created."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from embedeval_dagster.grading.machine.arguments import I32
from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.machine.waiting import Mutex
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.freertos.kernel import KernelModel

_PRIORITY, _STACK_SIZE = 20, 2304
_ANY_BASE, _ANY_ID = 0, -1


@dataclass
class Registration:
    base: int
    event: int
    handler: int
    argument: int


class EventLoop(KernelModel):
    def setup(self) -> None:
        # A scenario may add work of its own, which stands for other components' handlers.
        self.pending: deque[Callable[[], object]] = deque()
        self.longest_handler = 0
        self._registered: dict[int, Registration] = {}
        self._last_instance = 0
        # The real loop holds its lock while handlers run, so unregistering waits for them.
        self._lock = Mutex(self.board, recursive=True)
        self.board.scheduler.spawn(self._serve, _PRIORITY, "the event task", _STACK_SIZE)

    def post(self, base: str, event: int, data: bytes = b"") -> None:
        address = self.board.memory.word(self.board.address_of(base))
        self.pending.append(lambda: self._dispatch(address, event, data))

    @api(isr=False)
    def esp_event_loop_create_default(self) -> int:
        return Err.INVALID_STATE

    @api(isr=False, fails=Err.NO_MEM)
    def esp_event_handler_register(self, base: int, event: I32, handler: int, argument: int) -> int:
        self.esp_event_handler_unregister(base, event, handler)
        return self.esp_event_handler_instance_register(base, event, handler, argument, 0)

    @api(isr=False, fails=Err.NO_MEM)
    def esp_event_handler_instance_register(
        self, base: int, event: I32, handler: int, argument: int, out: int
    ) -> int:
        self._wait_for_handlers()
        self._last_instance += 1
        self._registered[self._last_instance] = Registration(base, event, handler, argument)
        if out:
            self.board.memory.set_word(out, self._last_instance)
        return Err.OK

    @api(isr=False)
    def esp_event_handler_unregister(self, base: int, event: I32, handler: int) -> int:
        self._wait_for_handlers()
        for instance, entry in list(self._registered.items()):
            if (entry.base, entry.event, entry.handler) == (base, event, handler):
                del self._registered[instance]
        return Err.OK

    @api(isr=False)
    def esp_event_handler_instance_unregister(self, _base: int, _event: int, instance: int) -> int:
        self._wait_for_handlers()
        self._registered.pop(instance, None)
        return Err.OK if instance else Err.INVALID_ARG

    @api(isr=False)
    def esp_event_post(self, base: int, event: I32, data: int, size: int) -> int:
        copy = self.board.memory.read(data, size) if data else b""
        self.pending.append(lambda: self._dispatch(base, event, copy))
        return Err.OK

    def _wait_for_handlers(self) -> None:
        self._lock.lock(None)
        self._lock.unlock()

    def _serve(self) -> None:
        while self.board.wait(lambda: self.pending, None, "an event"):
            self._lock.lock(None)
            self.pending.popleft()()
            self._lock.unlock()

    def _dispatch(self, base: int, event: int, data: bytes) -> None:
        board = self.board
        copy = board.buffer(data) if data else 0
        for instance, entry in list(self._registered.items()):
            wanted = entry.base in (base, _ANY_BASE) and entry.event in (event, _ANY_ID)
            if wanted and instance in self._registered:
                began = board.now
                board.invoke(entry.handler, entry.argument, base, event, copy)
                self.longest_handler = max(self.longest_handler, board.now - began)
        if copy:
            board.memory.free(copy)
