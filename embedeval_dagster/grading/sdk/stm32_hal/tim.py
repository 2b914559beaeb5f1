"""TIM3's channel 1 as a PWM output, period by period. A scenario says when a period ends."""

from typing import NamedTuple

from embedeval_dagster.grading.sdk.cmsis.nvic import Nvic
from embedeval_dagster.grading.sdk.stm32_hal.rcc import Gated, Rcc, consecutive
from embedeval_dagster.grading.verdict import Ungraded

_RUN, _NO_UPDATES, _QUIET_FORCED_UPDATE, _PRELOAD_ARR = 1, 2, 4, 128
_OUTPUT_ON, _INVERTED, _PRELOAD_CCR = 1, 2, 8
_FORCED_HIGH, _PWM1, _PWM2 = 5, 6, 7
_IRQ = 29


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

    def end_period(self) -> None:
        if self.reg["CR1"] & _RUN:
            self._update(flag=True)

    def read(self, name: str) -> int:
        if name == "CNT" and self.reg["CR1"] & _RUN:
            raise Ungraded("the count of a running timer is not modelled")
        return self.reg[name]

    def write(self, name: str, value: int) -> None:
        before = self.waveform
        if name != "EGR":
            self.reg[name] = self.reg[name] & value if name == "SR" else value & 0xFFFF
        elif value & 1:
            self._update(flag=not self.reg["CR1"] & _QUIET_FORCED_UPDATE)
        if not self.reg["CR1"] & _PRELOAD_ARR:
            self._active["ARR"] = self.reg["ARR"]
        if not self.reg["CCMR1"] & _PRELOAD_CCR:
            self._active["CCR1"] = self.reg["CCR1"]
        if before and (self.waveform != before or name == "CNT" or (name == "EGR" and value & 1)):
            self.disturbed_by = self.disturbed_by or name

    def _reset(self) -> None:
        self.disturbed_by = "APB1RSTR" if self.reg["CR1"] & _RUN else None
        self.reg = dict.fromkeys(self.registers, 0) | {"ARR": 0xFFFF}
        # The values in use. An update event copies the registers here.
        self._active = {name: self.reg[name] for name in ("PSC", "ARR", "CCR1")}

    def _update(self, flag: bool) -> None:
        if not self.reg["CR1"] & _NO_UPDATES:
            self._active = {name: self.reg[name] for name in self._active}
            self.reg["SR"] |= flag
