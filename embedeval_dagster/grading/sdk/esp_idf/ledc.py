"""The LED PWM controller."""

from dataclasses import dataclass

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.gpio import Gpio

# By ledc_clk_cfg_t. The automatic choice takes the fastest when it can.
_CLOCKS_HZ = (80_000_000, 80_000_000, 40_000_000, 17_500_000)
_WIDEST = 14


@dataclass
class Channel:
    pin: int
    timer: int
    inverted: bool
    staged: int
    duty: int = 0


class Ledc(Model):
    def setup(self) -> None:
        # Number -> (bits, frequency).
        self.timers: dict[int, tuple[int, int]] = {}
        self.channels: dict[int, Channel] = {}
        self._can_fade = False

    def output(self, pin: int, frequency: int, high: float) -> None:
        """A scenario overrides this to see each waveform, with the share of time that is high."""

    @api(isr=False)
    def ledc_timer_config(self, config: int) -> int:
        mode, bits, number, frequency, clock = self.board.memory.unpack("5I", config)
        if mode or not frequency or not 0 < bits <= _WIDEST or clock >= len(_CLOCKS_HZ):
            return Err.INVALID_ARG
        if frequency << bits > _CLOCKS_HZ[clock]:
            return Err.FAIL
        self.timers[number] = bits, frequency
        for channel in self.channels.values():
            self._show(channel)
        return Err.OK

    @api(isr=False)
    def ledc_channel_config(self, config: int) -> int:
        pin, mode, number, _, timer, duty, _, flags = self.board.memory.unpack("8I", config)
        self.board.model(Gpio).pin(pin).taken_by_peripheral = True
        self.channels[number] = Channel(pin, timer, bool(flags & 1), duty)
        return self.ledc_update_duty(mode, number)

    @api("ledc_set_duty", "ledc_set_duty_with_hpoint")
    def stage(self, _mode: int, number: int, duty: int) -> int:
        if number not in self.channels:
            return Err.INVALID_STATE
        self.channels[number].staged = duty
        return Err.OK

    @api()
    def ledc_update_duty(self, _mode: int, number: int) -> int:
        if (channel := self.channels.get(number)) is None:
            return Err.INVALID_STATE
        channel.duty = channel.staged
        self._show(channel)
        return Err.OK

    @api()
    def ledc_get_duty(self, _mode: int, number: int) -> int:
        return self.channels[number].duty if number in self.channels else -1

    @api()
    def ledc_stop(self, _mode: int, number: int, idle_high: bool) -> int:
        if (channel := self.channels.get(number)) is None:
            return Err.INVALID_STATE
        self._show(channel, float(idle_high))
        return Err.OK

    @api(isr=False)
    def ledc_fade_func_install(self) -> int:
        before, self._can_fade = self._can_fade, True
        return Err.INVALID_STATE if before else Err.OK

    @api(isr=False)
    def ledc_set_duty_and_update(self, mode: int, number: int, duty: int) -> int:
        if not self._can_fade:
            return Err.FAIL
        return self.stage(mode, number, duty) or self.ledc_update_duty(mode, number)

    def _show(self, channel: Channel, high: float | None = None) -> None:
        if channel.timer in self.timers:
            bits, frequency = self.timers[channel.timer]
            if high is None:
                high = min(1, channel.duty % (1 << _WIDEST) / (1 << bits))
            self.output(channel.pin, frequency, 1 - high if channel.inverted else high)
