"""An ADC with a 600 mV internal reference, whose scans sleep."""

from collections.abc import Callable
from fractions import Fraction

from embedeval_dagster.grading.machine.arguments import I32, signed
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.grading.verdict import Ungraded

_GAINS = [
    Fraction(gain)
    for gain in ["1/6", "1/5", "1/4", "2/7", "1/3", "2/5", "1/2", "2/3", "4/5", "1", "2", "3", "4"]
]
_REFERENCE_MV, _INTERNAL, _CHANNELS, _SAMPLE_TIME = 600, 4, 8, 20


class Adc(Model):
    def setup(self) -> None:
        # Gives a channel's input in microvolts, once for each sample.
        self.input: Callable[[int], int] = lambda _: 0
        self.scans: list[list[int]] = []
        self._channels: dict[int, tuple[Fraction, bool]] = {}

    @api(isr=False, fails=-Errno.EINVAL)
    def adc_channel_setup(self, device: int, config: int) -> int:
        self.board.model(Devices).use(device, "adc")
        gain, reference, _, bits = self.board.memory.unpack("IIHB", config)
        if gain >= len(_GAINS) or reference != _INTERNAL or bits & 31 >= _CHANNELS:
            return -Errno.EINVAL
        self._channels[bits & 31] = (_GAINS[gain], bool(bits & 32))
        return 0

    @api(isr=False, fails=-Errno.EIO)
    def adc_read(self, device: int, sequence: int) -> int:
        self.board.model(Devices).use(device, "adc")
        options, mask, buffer, size, resolution = self.board.memory.unpack("4IB", sequence)
        if options and self.board.memory.unpack("4xI4xH", options) != (0, 0):
            raise Ungraded("ADC callbacks and repeated samplings are not modelled")
        # Samples are stored by channel number, whatever order the caller thinks of them in.
        channels = [channel for channel in range(32) if mask >> channel & 1]
        if not channels or set(channels) - set(self._channels) or resolution not in (8, 10, 12, 14):
            return -Errno.EINVAL
        if size < 2 * len(channels):
            return -Errno.ENOMEM
        samples = [self._convert(channel, resolution) for channel in channels]
        self.scans.append(channels)
        self.board.scheduler.block("an ADC scan", _SAMPLE_TIME * len(channels))
        self.board.memory.pack(f"{len(samples)}h", buffer, *samples)
        return 0

    @api()
    def adc_ref_internal(self, device: int) -> int:
        return _REFERENCE_MV

    @api()
    def adc_gain_invert(self, gain: int, value: int) -> int:
        return self._scale(gain, value, "i", 1, 0)

    @api()
    def adc_gain_invert_64(self, gain: int, value: int) -> int:
        return self._scale(gain, value, "q", 1, 0)

    @api()
    def adc_raw_to_millivolts(self, reference: I32, gain: int, resolution: int, value: int) -> int:
        return self._scale(gain, value, "i", reference, resolution)

    @api()
    def adc_raw_to_microvolts(self, reference: I32, gain: int, resolution: int, value: int) -> int:
        return self._scale(gain, value, "i", 1000 * reference, resolution)

    def _scale(self, gain: int, address: int, code: str, factor: int, shift: int) -> int:
        if gain >= len(_GAINS):
            return -Errno.EINVAL
        memory = self.board.memory
        scaled = int(memory.unpack(code, address)[0] * factor / _GAINS[gain]) >> shift
        memory.pack(code, address, signed(scaled, 64 if code == "q" else 32))
        return 0

    def _convert(self, channel: int, resolution: int) -> int:
        gain, differential = self._channels[channel]
        full_scale = 1 << resolution - differential
        count = round(self.input(channel) * gain * full_scale / (1000 * _REFERENCE_MV))
        return max(-full_scale if differential else 0, min(count, full_scale - 1))
