"""esp_timer, whose callbacks run one after another in a task of high priority."""

from dataclasses import dataclass

from embedeval_dagster.grading.machine.arguments import U64
from embedeval_dagster.grading.machine.clock import Timer
from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.freertos.kernel import KernelModel

_PRIORITY, _STACK_SIZE, _TIMER_SIZE = 22, 3584, 32


@dataclass(eq=False)
class EspTimer:
    callback: int
    argument: int
    alarm: Timer | None = None


class EspTimers(KernelModel):
    def setup(self) -> None:
        # Timers that are due. Until its callback begins, one still counts as running.
        self._due: list[EspTimer] = []
        self._has_task = False

    @api()
    def esp_timer_get_time(self) -> int:
        return self.board.clock.read()

    @api(isr=False, fails=Err.NO_MEM)
    def esp_timer_create(self, config: int, out: int) -> int:
        timer = EspTimer(*self.board.memory.unpack("2I", config))
        if not timer.callback:
            return Err.INVALID_ARG
        if not (handle := self.kernel.create(timer, _TIMER_SIZE)):
            return Err.NO_MEM
        self.board.memory.set_word(out, handle)
        if not self._has_task:
            self._has_task = True
            self.board.scheduler.spawn(self._serve, _PRIORITY, "the esp_timer task", _STACK_SIZE)
        return Err.OK

    @api()
    def esp_timer_start_once(self, handle: int, timeout: U64) -> int:
        return self._start(handle, timeout, periodic=False)

    @api()
    def esp_timer_start_periodic(self, handle: int, period: U64) -> int:
        return self._start(handle, max(period, 50), periodic=True)

    @api()
    def esp_timer_restart(self, handle: int, timeout: U64) -> int:
        alarm = self.kernel.find(handle, EspTimer).alarm if handle else None
        return self.esp_timer_stop(handle) or self._start(
            handle, timeout, bool(alarm and alarm.period)
        )

    @api()
    def esp_timer_stop(self, handle: int) -> int:
        if not handle:
            return Err.INVALID_ARG
        timer = self.kernel.find(handle, EspTimer)
        if timer.alarm is None:
            return Err.INVALID_STATE
        timer.alarm.cancel()
        timer.alarm = None
        self._due = [other for other in self._due if other is not timer]
        return Err.OK

    @api(isr=False)
    def esp_timer_delete(self, handle: int) -> int:
        if refusal := self._refusal_unless_idle(handle):
            return refusal
        self.kernel.destroy(handle)
        return Err.OK

    @api()
    def esp_timer_is_active(self, handle: int) -> int:
        return self._refusal_unless_idle(handle) == Err.INVALID_STATE

    def _refusal_unless_idle(self, handle: int) -> Err:
        if not handle:
            return Err.INVALID_ARG
        return Err.INVALID_STATE if self.kernel.find(handle, EspTimer).alarm else Err.OK

    def _start(self, handle: int, time: int, periodic: bool) -> int:
        if refusal := self._refusal_unless_idle(handle):
            return refusal
        timer, clock = self.kernel.find(handle, EspTimer), self.board.clock
        schedule = clock.every if periodic else clock.after
        timer.alarm = schedule(time, lambda: self._due.append(timer))
        return Err.OK

    def _serve(self) -> None:
        while self.board.wait(lambda: self._due, None, "a timer"):
            timer = self._due.pop(0)
            if timer.alarm and not timer.alarm.period:
                timer.alarm = None
            self.board.invoke(timer.callback, timer.argument)
