"""Uptime, time points and kernel timers."""

from dataclasses import dataclass

from embedeval_dagster.grading.machine.arguments import I64, U64
from embedeval_dagster.grading.machine.clock import CPU_HZ, MS, SECOND
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.machine.waiting import WaitQueue
from embedeval_dagster.grading.sdk.zephyr.objects import KernelObjects
from embedeval_dagster.grading.sdk.zephyr.timeouts import (
    FOREVER,
    NO_WAIT,
    TICK,
    Timeout,
    expiry_tick,
)
from embedeval_dagster.grading.verdict import Failure

_NEVER = 2**64 - 1
_EXPIRY_FUNCTION, _STOP_FUNCTION = 4, 8


class Uptime(Model):
    @api("k_uptime_ticks", "sys_clock_tick_get", "sys_clock_tick_get_32")
    def ticks(self) -> int:
        return self.board.clock.read() // TICK

    @api("k_uptime_get", "k_uptime_get_32")
    def milliseconds(self) -> int:
        return self.board.clock.read() // MS

    @api()
    def k_uptime_seconds(self) -> int:
        return self.board.clock.read() // SECOND

    @api("k_cycle_get_32", "k_cycle_get_64")
    def cycles(self) -> int:
        return self.board.clock.read() * (CPU_HZ // SECOND)

    @api()
    def k_uptime_delta(self, since: int) -> int:
        now, before = self.milliseconds(), int(self.board.memory.unpack("q", since)[0])
        self.board.memory.pack("q", since, now)
        return now - before

    # These two return a structure, which the caller passes a place for.

    @api()
    def sys_timepoint_calc(self, result: int, timeout: I64) -> None:
        if timeout in (NO_WAIT, FOREVER):
            tick = 0 if timeout == NO_WAIT else _NEVER
        else:
            tick = self.ticks() + timeout if timeout > 0 else FOREVER - 1 - timeout
        self.board.memory.pack("Q", result, tick)

    @api()
    def sys_timepoint_timeout(self, result: int, tick: U64) -> None:
        left = _NEVER if tick == _NEVER else max(0, tick - self.ticks())
        self.board.memory.pack("Q", result, left)

    @api()
    def sys_timepoint_expired(self, tick: U64) -> int:
        return tick <= self.ticks()

    @api()
    def sys_timepoint_cmp(self, first: U64, second: U64) -> int:
        return (first > second) - (first < second)


@dataclass
class KernelTimer:
    timeout: Timeout
    waiters: WaitQueue
    period: int = 0
    expiries: int = 0


class Timers(KernelObjects[KernelTimer]):
    noun = "timer"

    def defined(self, address: int) -> KernelTimer:
        timeout = Timeout(self.board, lambda tick: self._expire(address, tick))
        return KernelTimer(timeout, WaitQueue(self.board, "a timer"))

    @api()
    def k_timer_init(self, address: int, expiry: int, stop: int) -> None:
        if address in self.states and self.states[address].timeout.active:
            raise Failure("reinitialised", "D10", "a timer was initialised while it was running")
        self.board.memory.pack("III", address + _EXPIRY_FUNCTION, expiry, stop, 0)
        self.put(address, self.defined(address))

    @api()
    def k_timer_start(self, address: int, duration: I64, period: I64) -> None:
        timer = self.get(address)
        if duration != FOREVER:
            timer.period, timer.expiries = period, 0
            # Unlike other timeouts, a timer counts the current tick as its first.
            timer.timeout.start_at(expiry_tick(self.board, duration - (duration > 0)))

    @api()
    def k_timer_stop(self, address: int) -> None:
        timer = self.get(address)
        if timer.timeout.active:
            timer.timeout.cancel()
            self._notify(address, timer, _STOP_FUNCTION)

    @api()
    def k_timer_status_get(self, address: int) -> int:
        timer = self.get(address)
        expiries, timer.expiries = timer.expiries, 0
        return expiries

    @api(isr=False)
    def k_timer_status_sync(self, address: int) -> int:
        timer = self.get(address)
        if timer.timeout.active and not timer.expiries:
            timer.waiters.wait(None)
        return self.k_timer_status_get(address)

    @api()
    def k_timer_remaining_ticks(self, address: int) -> int:
        return self.get(address).timeout.remaining_ticks

    @api()
    def k_timer_remaining_get(self, address: int) -> int:
        return self.k_timer_remaining_ticks(address) * TICK // MS

    @api()
    def k_timer_expires_ticks(self, address: int) -> int:
        return self.board.model(Uptime).ticks() + self.k_timer_remaining_ticks(address)

    def _expire(self, address: int, tick: int) -> None:
        timer = self.get(address)
        if timer.period > 0:
            timer.timeout.start_at(tick + timer.period)
        timer.expiries += 1
        self._notify(address, timer, _EXPIRY_FUNCTION)

    def _notify(self, address: int, timer: KernelTimer, field: int) -> None:
        if function := self.board.memory.word(address + field):
            self.board.invoke(function, address)
        timer.waiters.wake_one()
