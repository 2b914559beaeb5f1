"""k_poll and its signals."""

from embedeval_dagster.grading.machine.arguments import I32, I64
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.messages import LinkedQueues, MessageQueues
from embedeval_dagster.grading.sdk.zephyr.signalling import Semaphores
from embedeval_dagster.grading.sdk.zephyr.timeouts import wait_us

# An event's type, which is also the state that it reports.
_SIGNAL, _SEMAPHORE, _QUEUE, _MESSAGE_QUEUE = 1, 2, 4, 8
_CANCELLED = 32
_EVENT, _EVENT_SIZE = "BBxxI", 8


class Polling(Model):
    @api()
    def k_poll_event_init(self, event: int, kind: int, _mode: int, target: int) -> None:
        self.board.memory.pack(_EVENT, event, kind & 0xFF, 0, target)

    @api(isr=False)
    def k_poll(self, first: int, count: I32, timeout: I64) -> int:
        memory, queues = self.board.memory, self.board.model(LinkedQueues)
        events = {
            at: memory.unpack(_EVENT, at)
            for at in range(first, first + count * _EVENT_SIZE, _EVENT_SIZE)
        }
        cancellations = {
            target: queues.get(target).cancellations
            for kind, _, target in events.values()
            if kind == _QUEUE
        }
        # What woke the thread stays reported, even if it has passed by the time that it runs.
        states: dict[int, int] = {}

        def note_ready() -> bool:
            for at, (kind, _, target) in events.items():
                if self._is_ready(kind, target):
                    states[at] = kind
                elif kind == _QUEUE and queues.get(target).cancellations > cancellations[target]:
                    states[at] = _CANCELLED
            return bool(states)

        if not self.board.wait(note_ready, wait_us(self.board, timeout, "k_poll"), "a poll event"):
            return -Errno.EAGAIN
        for at, state in states.items():
            memory.pack("B", at + 1, events[at][1] | state)
        return -Errno.EINTR if _CANCELLED in states.values() else 0

    @api("k_poll_signal_init", "k_poll_signal_reset")
    def reset(self, signal: int) -> None:
        self.board.memory.set_word(signal, 0)

    @api()
    def k_poll_signal_check(self, signal: int, signalled: int, result: int) -> None:
        memory = self.board.memory
        memory.set_word(signalled, memory.word(signal))
        memory.set_word(result, memory.word(signal + 4))

    @api()
    def k_poll_signal_raise(self, signal: int, result: I32) -> int:
        self.board.memory.pack("Ii", signal, 1, result)
        return 0

    def _is_ready(self, kind: int, target: int) -> bool:
        if kind == _SEMAPHORE:
            return bool(self.board.model(Semaphores).get(target).count)
        if kind == _QUEUE:
            return bool(self.board.model(LinkedQueues).get(target).items)
        if kind == _MESSAGE_QUEUE:
            return bool(self.board.model(MessageQueues).get(target).messages)
        return kind == _SIGNAL and bool(self.board.memory.word(target))
