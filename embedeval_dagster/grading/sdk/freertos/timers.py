"""Software timers. Calls only queue commands; the timer task carries them out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from embedeval_dagster.grading.machine.arguments import WORD_MASK
from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.machine.scheduler import Thread
from embedeval_dagster.grading.sdk.freertos.kernel import KernelModel, require
from embedeval_dagster.grading.sdk.freertos.queues import Queue
from embedeval_dagster.grading.sdk.freertos.tasks import Tasks

_TIMER_SIZE = 44


@dataclass(eq=False)
class SoftwareTimer:
    name: int
    period: int
    reloads: bool
    identifier: int
    callback: int
    expiry: int = 0

    def __post_init__(self) -> None:
        require(self.period, "a timer was created with a period of 0 ticks", "B6")


class Timers(KernelModel):
    def setup(self) -> None:
        length = self.kernel.config.timer_queue_length
        self._commands = Queue(self.kernel, length, 0, "the timer command queue")
        # By handle, in the order in which timers of one tick expire.
        self._active: dict[int, SoftwareTimer] = {}

    @cached_property
    def task(self) -> Thread:
        """Started on first use, since most answers have no timer."""
        config = self.kernel.config
        stack = config.timer_stack_depth * config.stack_unit
        return self.board.scheduler.spawn(
            self._serve, config.timer_priority, "the timer task", stack
        )

    def post(self, command: Callable[[], object], ticks: int = 0) -> bool:
        """Have the timer task run this. A scenario uses it for the rest of the firmware's work."""
        if "task" not in vars(self):
            self.kernel.readied(self.task)
        return self._commands.put(command, ticks)

    @api("xTimerCreate", isr=False, fails=0)
    def create(self, name: int, period: int, reloads: bool, identifier: int, callback: int) -> int:
        timer = SoftwareTimer(name, period, reloads, identifier, callback)
        return self.kernel.create(timer, _TIMER_SIZE)

    @api("xTimerCreateStatic", isr=False)
    def create_static(
        self, name: int, period: int, reloads: bool, identifier: int, callback: int, storage: int
    ) -> int:
        require(storage not in self._active, "a timer was created over a running one", "C5")
        timer = SoftwareTimer(name, period, reloads, identifier, callback)
        return self.kernel.create_at(timer, storage)

    @api("xTimerStart", "xTimerReset", isr=False)
    def start(self, handle: int, ticks: int) -> int:
        since = self.kernel.tick
        return self._command(handle, lambda timer: self._arm(handle, timer, since), ticks)

    @api("xTimerStop", isr=False)
    def stop(self, handle: int, ticks: int) -> int:
        return self._command(handle, lambda _: None, ticks)

    @api("xTimerDelete", isr=False)
    def delete(self, handle: int, ticks: int) -> int:
        return self._command(handle, lambda _: self.kernel.destroy(handle), ticks)

    @api("xTimerChangePeriod", isr=False)
    def change_period(self, handle: int, period: int, ticks: int) -> int:
        def change(timer: SoftwareTimer) -> None:
            timer.period = period
            # Unlike a start, this counts from when it is carried out.
            self._arm(handle, timer, self.kernel.tick)

        require(period, "a timer was given a period of 0 ticks", "B6")
        return self._command(handle, change, ticks)

    @api("xTimerPendFunctionCall", isr=False)
    def pend(self, function: int, first: int, second: int, ticks: int) -> int:
        return self.post(lambda: self.board.invoke(function, first, second), ticks)

    @api("xTimerStartFromISR", "xTimerResetFromISR")
    def start_from_isr(self, handle: int, woken: int) -> int:
        with self.kernel.reporting(woken):
            return self.start(handle, 0)

    @api("xTimerStopFromISR")
    def stop_from_isr(self, handle: int, woken: int) -> int:
        with self.kernel.reporting(woken):
            return self.stop(handle, 0)

    @api("xTimerChangePeriodFromISR")
    def change_period_from_isr(self, handle: int, period: int, woken: int) -> int:
        with self.kernel.reporting(woken):
            return self.change_period(handle, period, 0)

    @api("xTimerPendFunctionCallFromISR")
    def pend_from_isr(self, function: int, first: int, second: int, woken: int) -> int:
        with self.kernel.reporting(woken):
            return self.pend(function, first, second, 0)

    @api("xTimerIsTimerActive", isr=False)
    def is_active(self, handle: int) -> int:
        return self._timer(handle) is self._active.get(handle)

    @api("pvTimerGetTimerID", isr=False)
    def identifier(self, handle: int) -> int:
        return self._timer(handle).identifier

    @api("vTimerSetTimerID", isr=False)
    def set_identifier(self, handle: int, identifier: int) -> None:
        self._timer(handle).identifier = identifier

    @api("pcTimerGetName")
    def name(self, handle: int) -> int:
        return self._timer(handle).name

    @api("xTimerGetPeriod")
    def period(self, handle: int) -> int:
        return self._timer(handle).period

    @api("xTimerGetExpiryTime")
    def expiry(self, handle: int) -> int:
        return self._timer(handle).expiry & WORD_MASK

    @api("vTimerSetReloadMode", isr=False)
    def set_reloads(self, handle: int, reloads: bool) -> None:
        self._timer(handle).reloads = reloads

    @api("xTimerGetReloadMode", "uxTimerGetReloadMode", isr=False)
    def reloads(self, handle: int) -> int:
        return self._timer(handle).reloads

    @api("xTimerGetTimerDaemonTaskHandle")
    def task_handle(self) -> int:
        return self.board.model(Tasks).handle_of(self.task)

    def _command(self, handle: int, then: Callable[[SoftwareTimer], object], ticks: int) -> bool:
        def carry_out() -> None:
            self._active.pop(handle, None)
            then(self._timer(handle))

        self._timer(handle)
        return self.post(carry_out, ticks)

    def _arm(self, handle: int, timer: SoftwareTimer, since: int) -> None:
        timer.expiry = since + timer.period
        self._active[handle] = timer
        if timer.expiry <= self.kernel.tick:
            self._expire(handle)

    def _expire(self, handle: int) -> None:
        """A reloading timer makes up for every period that it has missed."""
        timer, calls = self._active.pop(handle), 1
        if timer.reloads:
            calls += (self.kernel.tick - timer.expiry) // timer.period
            timer.expiry += calls * timer.period
            self._active[handle] = timer
        for _ in range(calls):
            self.board.invoke(self._timer(handle).callback, handle)

    def _serve(self) -> None:
        commands = self._commands
        while True:
            first = min(self._active, key=lambda handle: self._active[handle].expiry, default=0)
            expiry = self._active[first].expiry if first else None
            if self.kernel.time_until(expiry) == 0:
                self._expire(first)
            elif not commands.items:
                self.kernel.block(commands.receivers, expiry)
            while commands.items:
                command = commands.pop()
                self.board.checkpoint()
                command()
            self.board.checkpoint()

    def _timer(self, handle: int) -> SoftwareTimer:
        return self.kernel.find(handle, SoftwareTimer)
