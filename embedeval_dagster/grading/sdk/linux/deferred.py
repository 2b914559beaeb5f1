"""Timers, which run as soft interrupts, and work items, which run in a thread."""

from dataclasses import dataclass

from embedeval_dagster.grading.machine.arguments import signed
from embedeval_dagster.grading.machine.clock import Timer
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.linux.locking import Mutexes, Spinlocks, might_sleep
from embedeval_dagster.grading.sdk.linux.sleeping import Time
from embedeval_dagster.grading.verdict import Failure


@dataclass
class _Item:
    function: int
    delay: Timer | None = None
    # Its time has come, but it has not started.
    due: bool = False
    running: bool = False
    disabled: int = 0
    queue: int = 0

    @property
    def pending(self) -> bool:
        return self.due or bool(self.delay and self.delay.active)


class Deferred(Model):
    def setup(self) -> None:
        self._items: dict[int, _Item] = {}
        self._ordered: set[int] = set()

    @property
    def busy(self) -> bool:
        return any(item.pending or item.running for item in self._items.values())

    def _item(self, address: int) -> _Item:
        self.board.memory.word(address)  # Fails if it has been freed.
        if address not in self._items:
            raise Failure("not_initialised", "A1", "a timer or work item is used before its set-up")
        return self._items[address]

    @api("timer_setup", "INIT_WORK")
    def initialise(self, address: int, function: int) -> None:
        self._items[address] = _Item(function)

    @api("timer_pending", "work_pending")
    def pending(self, address: int) -> int:
        return self._item(address).pending

    @api("timer_delete", "cancel_work")
    def cancel(self, address: int) -> int:
        item = self._item(address)
        was_pending, item.due = item.pending, False
        if item.delay:
            item.delay.cancel()
        return was_pending

    @api(isr=False)
    def timer_delete_sync(self, address: int) -> int:
        return self.cancel(address)  # On one CPU, no handler runs while a thread does.

    @api()
    def enable_work(self, address: int) -> int:
        item = self._item(address)
        item.disabled = max(0, item.disabled - 1)
        return not item.disabled

    @api(fails=0)
    def alloc_workqueue(self, _name: int, _flags: int, most_active: int) -> int:
        queue = self.board.buffer(4)
        self.board.ledger.acquire("work queue", int(queue))
        if most_active == 1:
            self._ordered.add(queue)
        return queue

    @api()
    def drain_workqueue(self, queue: int) -> None:
        might_sleep(self.board, "flushing a work queue")
        self.board.wait(
            lambda: not any(item.due or item.running for item in self._on(queue)), None, "work"
        )

    @api()
    def destroy_workqueue(self, queue: int) -> None:
        self.drain_workqueue(queue)
        self.board.ledger.release("work queue", queue)

    def _on(self, queue: int) -> list[_Item]:
        return [item for item in self._items.values() if item.queue == queue]

    @api("timer_shutdown", "disable_work")
    def disable(self, address: int) -> int:
        self._item(address).disabled += 1
        return self.cancel(address)

    @api(isr=False)
    def timer_shutdown_sync(self, address: int) -> int:
        return self.disable(address)

    @api()
    def disable_work_sync(self, address: int) -> int:
        might_sleep(self.board, "cancelling work")
        item, was_pending = self._item(address), self.timer_shutdown_sync(address)
        self.board.wait(lambda: not item.running, None, "a work item to finish")
        return was_pending

    @api()
    def cancel_work_sync(self, address: int) -> int:
        was_pending = self.disable_work_sync(address)
        self._items[address].disabled -= 1
        return was_pending

    @api()
    def flush_work(self, address: int) -> int:
        might_sleep(self.board, "flush_work()")
        item = self._item(address)
        was_busy = item.pending or item.running
        if item.pending:
            self.queue(address, 0, True, item.queue)
        self.board.wait(lambda: not (item.due or item.running), None, "a work item to finish")
        return was_busy

    @api()
    def mod_timer(self, address: int, expires: int) -> int:
        item, was_pending, board = self._item(address), self.cancel(address), self.board
        time, locks = board.model(Time), board.model(Spinlocks)

        def expire() -> None:
            item.due = True
            board.interrupts.pend(
                lambda: self._run(address), 0, lambda: not locks.soft_interrupts_off
            )

        if not item.disabled:
            board.memory.set_word(address + 4, expires)
            item.delay = board.clock.after(
                time.until_jiffy(max(1, signed(expires - time.jiffies()))), expire
            )
        return was_pending

    @api("__queue_work")
    def queue(self, address: int, delay: int, move: bool, queue: int) -> int:
        item, board = self._item(address), self.board
        if item.disabled or (item.pending and not move):
            return False
        was_pending, item.queue = self.cancel(address), queue

        def work() -> None:
            rivals = self._on(queue) if queue in self._ordered else [item]
            board.wait(lambda: not any(rival.running for rival in rivals), None, "earlier work")
            self._run(address)

        def start() -> None:
            item.due = True
            board.model(Mutexes).spawn_kernel_thread(work, 0, "a work item")

        if delay:
            item.delay = board.clock.after(board.model(Time).until_jiffy(delay), start)
        else:
            start()
        return was_pending if move else True

    def _run(self, address: int) -> None:
        if self._items[address].due:
            item = self._item(address)
            item.due, item.running = False, True
            self.board.invoke(item.function, address)
            item.running = False
