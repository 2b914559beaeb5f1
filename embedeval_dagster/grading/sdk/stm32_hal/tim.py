"""TIM3's channel 1 as a PWM output, and its update and compare flags. It counts upwards only."""

from typing import NamedTuple

from embedeval_dagster.grading.machine.clock import CPU_HZ, SECOND, Timer
from embedeval_dagster.grading.sdk.cmsis.nvic import Nvic
from embedeval_dagster.grading.sdk.stm32_hal.rcc import Gated, Rcc, consecutive

_RUN, _NO_UPDATES, _QUIET_FORCED_UPDATE, _FLAG_IN_COUNT = 1, 2, 4, 1 << 11
_OUTPUT_ON, _INVERTED = 1, 2
_FORCED_HIGH, _PWM1, _PWM2 = 5, 6, 7
_IRQ = 29
_CYCLES_PER_US = CPU_HZ // SECOND
_COMPARES = {"CCR1": 2, "CCR2": 4, "CCR3": 8, "CCR4": 16}
# By register: the register and the bit that make a write wait for the update event.
_PRELOADS = {
    "ARR": ("CR1", 1 << 7),
    "CCR1": ("CCMR1", 1 << 3),
    "CCR2": ("CCMR1", 1 << 11),
    "CCR3": ("CCMR2", 1 << 3),
    "CCR4": ("CCMR2", 1 << 11),
}


class Waveform(NamedTuple):
    """One period, in cycles of the timer's clock."""

    period: int
    high: int


class Tim3(Gated):
    base, gate = 0x40000400, ("APB1ENR", 1)
    registers = consecutive(
        "CR1 CR2 SMCR DIER SR EGR CCMR1 CCMR2 CCER CNT PSC ARR RCR CCR1 CCR2 CCR3 CCR4"
    )
    # The first register whose write took effect in the middle of a period.
    disturbed_by: str | None
    _next_event: Timer | None = None

    def setup(self) -> None:
        self._reset()
        self.board.model(Rcc).resets[self.gate[1]] = self._reset
        self.board.model(Nvic).wire(
            _IRQ, "TIM3_IRQHandler", lambda: self.reg["SR"] & self.reg["DIER"]
        )

    @property
    def waveform(self) -> Waveform | None:
        """None while the output is off or the counter stands."""
        if not (self.reg["CR1"] & _RUN and self.reg["CCER"] & _OUTPUT_ON and self._active["ARR"]):
            return None
        steps = self._active["ARR"] + 1
        below = min(self._active["CCR1"], steps)
        by_mode = {_FORCED_HIGH: steps, _PWM1: below, _PWM2: steps - below}
        high = by_mode.get(self.reg["CCMR1"] >> 4 & 7, 0)
        if self.reg["CCER"] & _INVERTED:
            high = steps - high
        divisor = self._active["PSC"] + 1
        return Waveform(steps * divisor, high * divisor)

    @property
    def time_left(self) -> int:
        """Microseconds until the period ends."""
        return self._time_until(self._top + 1)

    def period_began(self) -> None:
        """For a scenario's subclass: the counter has just wrapped."""

    def read(self, name: str) -> int:
        if name == "CNT":
            self.board.clock.read()
        self.board.clock.fire_due()
        self._count()
        if name == "CNT" and self.reg["CR1"] & _FLAG_IN_COUNT:
            return self.reg[name] | (self.reg["SR"] & 1) << 31
        return self.reg[name]

    def write(self, name: str, value: int) -> None:
        self.board.clock.fire_due()
        self._count()
        before, restarts = self.waveform, name == "EGR" and value & 1
        if name != "EGR":
            self.reg[name] = self.reg[name] & value if name == "SR" else value & 0xFFFF
        elif restarts:
            self.reg["CNT"], self._counted_at = 0, self.board.now * _CYCLES_PER_US
            self._update(flag=not self.reg["CR1"] & _QUIET_FORCED_UPDATE)
        for register, (control, bit) in _PRELOADS.items():
            if not self.reg[control] & bit:
                self._active[register] = self.reg[register]
        if before and (self.waveform != before or name == "CNT" or restarts):
            self.disturbed_by = self.disturbed_by or name
        self._schedule()

    @property
    def _running(self) -> bool:
        return bool(self.reg["CR1"] & _RUN and self._active["ARR"])

    @property
    def _top(self) -> int:
        return self._active["ARR"] if self.reg["CNT"] <= self._active["ARR"] else 0xFFFF

    def _time_until(self, count: int) -> int:
        cycle = self._counted_at + (count - self.reg["CNT"]) * (self._active["PSC"] + 1)
        return -(-cycle // _CYCLES_PER_US) - self.board.now

    def _count(self) -> None:
        """Bring the counter and the flags up to the present."""
        now = self.board.now * _CYCLES_PER_US
        while self._running:
            if now - self._counted_at <= self._active["PSC"]:
                return
            start, top, divisor = self.reg["CNT"], self._top, self._active["PSC"] + 1
            end = min(start + (now - self._counted_at) // divisor, top + 1)
            self.reg["CNT"] = end % (top + 1)
            self._counted_at += (end - start) * divisor
            # A compare value above the top matches at the wrap.
            self._match(range(start + 1, end + 1 if end <= top else 0x10000))
            if end <= top:
                return
            self._update(flag=True)
            self._match(range(1))
            self.period_began()
        self._counted_at = now

    def _match(self, counts: range) -> None:
        self.reg["SR"] |= sum(
            bit for name, bit in _COMPARES.items() if self._active[name] in counts
        )

    def _schedule(self) -> None:
        if self._next_event:
            self._next_event.cancel()
        if self._running:
            watched = [self._active[n] for n, bit in _COMPARES.items() if self.reg["DIER"] & bit]
            count = min(count for count in [*watched, self._top + 1] if count > self.reg["CNT"])
            self._next_event = self.board.clock.after(self._time_until(count), self._on_event)

    def _on_event(self) -> None:
        self._count()
        self._schedule()

    def _reset(self) -> None:
        self.disturbed_by = "APB1RSTR" if self.reg["CR1"] & _RUN else None
        self.reg = dict.fromkeys(self.registers, 0) | {"ARR": 0xFFFF}
        # The values in use. An update event copies the registers here.
        self._active = {name: self.reg[name] for name in ("PSC", *_PRELOADS)}
        # The cycle at which CNT took its value.
        self._counted_at = 0

    def _update(self, flag: bool) -> None:
        if not self.reg["CR1"] & _NO_UPDATES:
            self._active = {name: self.reg[name] for name in self._active}
            self.reg["SR"] |= flag
