"""Virtual time, in microseconds. It passes only as the firmware runs or waits."""

import heapq
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

US, MS, SECOND = 1, 1_000, 1_000_000
CPU_HZ = 64_000_000
_CYCLES_PER_US = CPU_HZ // SECOND


@dataclass(eq=False)
class Timer:
    due: int
    action: Callable[[], object]
    period: int | None = None
    active: bool = True

    def cancel(self) -> None:
        self.active = False


class Clock:
    def __init__(self) -> None:
        self.now = 0
        # What the firmware's own counters show is offset by this, to reach a wrap-around quickly.
        self.uptime_offset = 0
        self.next_due: float = math.inf
        self.reads = 0
        self.fired = 0
        self._cycles = 0
        self._timers: list[tuple[int, int, Timer]] = []
        self._order = itertools.count()

    def read(self) -> int:
        """The uptime, for a model that shows it to the firmware. Loops on it are sped up."""
        self.reads += 1
        return self.now + self.uptime_offset

    def after(self, delay: int, action: Callable[[], object]) -> Timer:
        """Run an action later, as hardware. It must not block; it may raise an interrupt."""
        return self._add(Timer(self.now + delay, action))

    def every(self, period: int, action: Callable[[], object], first: int | None = None) -> Timer:
        return self._add(
            Timer(self.now + (period if first is None else first), action, max(period, 1))
        )

    def spend(self, cycles: int) -> None:
        elapsed, self._cycles = divmod(self._cycles + cycles, _CYCLES_PER_US)
        self.now += elapsed

    def skip(self, duration: float = math.inf) -> None:
        """Jump ahead, but never past a timer."""
        while self._timers and not self._timers[0][2].active:
            self._pop()
        self.now = max(self.now, int(min(self.now + duration, self.next_due)))

    def fire_due(self) -> None:
        while self.next_due <= self.now:
            timer = self._pop()
            if not timer.active:
                continue
            if timer.period is None:
                timer.active = False
            else:
                timer.due += timer.period
                self._add(timer)
            self.fired += 1
            timer.action()

    def cancel_all(self) -> None:
        while self._timers:
            self._pop().cancel()

    def _add(self, timer: Timer) -> Timer:
        heapq.heappush(self._timers, (timer.due, next(self._order), timer))
        self.next_due = self._timers[0][0]
        return timer

    def _pop(self) -> Timer:
        timer = heapq.heappop(self._timers)[2]
        self.next_due = self._timers[0][0] if self._timers else math.inf
        return timer
