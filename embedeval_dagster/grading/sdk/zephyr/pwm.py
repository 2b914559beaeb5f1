"""A PWM timer whose channels share one period and take new values only when it ends."""

from collections.abc import Callable
from dataclasses import dataclass

from embedeval_dagster.grading.machine.clock import Timer
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.devices import Devices

_CYCLES_PER_US, _INVERTED = 16, 1


@dataclass(frozen=True)
class Waveform:
    """In timer cycles."""

    period: int
    pulse: int
    inverted: bool

    @property
    def high_share(self) -> float:
        share = self.pulse / self.period
        return 1 - share if self.inverted else share

    @property
    def period_us(self) -> float:
        return self.period / _CYCLES_PER_US


class Pwm(Model):
    def setup(self) -> None:
        # What each channel that has been started puts out now.
        self.outputs: dict[int, Waveform] = {}
        # Called at the start of each period in which an output changes.
        self.watcher: Callable[[], object] = lambda: None
        self._preloaded: dict[int, Waveform] = {}
        self._period = self._began = 0
        self._update: Timer | None = None

    @api()
    def pwm_get_cycles_per_sec(self, device: int, channel: int, cycles: int) -> int:
        self.board.model(Devices).use(device, "pwm")
        self.board.memory.pack("Q", cycles, 1_000_000 * _CYCLES_PER_US)
        return 0

    @api()
    def pwm_set(self, device: int, channel: int, period: int, pulse: int, flags: int) -> int:
        period, pulse = (ns * _CYCLES_PER_US // 1000 for ns in (period, pulse))
        return self.pwm_set_cycles(device, channel, period, pulse, flags)

    @api()
    def pwm_set_cycles(self, device: int, channel: int, period: int, pulse: int, flags: int) -> int:
        self.board.model(Devices).use(device, "pwm")
        if pulse > period or channel > 3:
            return -Errno.EINVAL
        if self.board.fails("pwm_set"):
            return -Errno.EIO
        # A period of zero parks the channel at its inactive level.
        self._preloaded[channel] = Waveform(period or 1, pulse, bool(flags & _INVERTED))
        if self._update is None:
            wait = (
                self._period - (self.board.now - self._began) % self._period if self._period else 0
            )
            self._update = self.board.clock.after(wait, self._begin_period)
        return 0

    def _begin_period(self) -> None:
        assert self._update is not None
        self._began, self._update = self._update.due, None
        self.outputs |= self._preloaded
        self._period = int(max(waveform.period_us for waveform in self.outputs.values()))
        self.watcher()
