"""The ADC oneshot driver and its curve-fitting calibration."""

from dataclasses import dataclass, field

from embedeval_dagster.grading.machine.arguments import I32
from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.freertos.kernel import KernelModel

_FULL_SCALE_MV = (750, 1050, 1300, 2500)
_TOP = 4095


@dataclass
class Unit:
    attenuations: dict[int, int] = field(default_factory=dict)


@dataclass
class Scheme:
    attenuation: int


class Adc(KernelModel):
    # Whether the eFuses hold calibration, and the error in gain that it removes.
    calibrated = True
    gain = 1.0
    claimed = False

    def millivolts(self, channel: int) -> float:
        """A scenario overrides this with the voltage at each conversion."""
        return 0

    @api(isr=False, fails=Err.NO_MEM)
    def adc_oneshot_new_unit(self, config: int, out: int) -> int:
        if self.board.memory.word(config):
            return Err.INVALID_ARG
        if self.claimed:
            return Err.NOT_FOUND
        self.claimed = True
        self.board.memory.set_word(out, self.kernel.create(Unit(), 32))
        return Err.OK

    @api(isr=False)
    def adc_oneshot_del_unit(self, unit: int) -> int:
        if unit:
            self.claimed = False
        return self._delete(unit, Unit)

    @api(isr=False)
    def adc_oneshot_config_channel(self, unit: int, channel: int, config: int) -> int:
        attenuation, width = self.board.memory.unpack("2I", config)
        if not unit or attenuation >= len(_FULL_SCALE_MV) or width not in (0, 12):
            return Err.INVALID_ARG
        self.kernel.find(unit, Unit).attenuations[channel] = attenuation
        return Err.OK

    @api(isr=False, fails=Err.TIMEOUT)
    def adc_oneshot_read(self, unit: int, channel: int, out: int) -> int:
        if not unit:
            return Err.INVALID_ARG
        scale = _FULL_SCALE_MV[self.kernel.find(unit, Unit).attenuations.get(channel, 0)]
        raw = round(self.millivolts(channel) * self.gain * _TOP / scale)
        self.board.memory.set_word(out, min(raw, _TOP))
        return Err.OK

    @api(isr=False, fails=Err.TIMEOUT)
    def adc_oneshot_get_calibrated_result(
        self, unit: int, scheme: int, channel: int, out: int
    ) -> int:
        error = self.adc_oneshot_read(unit, channel, out)
        return error or self.adc_cali_raw_to_voltage(scheme, self.board.memory.word(out), out)

    @api(isr=False, fails=Err.NO_MEM)
    def adc_cali_create_scheme_curve_fitting(self, config: int, out: int) -> int:
        _, _, attenuation, width = self.board.memory.unpack("4I", config)
        if attenuation >= len(_FULL_SCALE_MV) or width not in (0, 12):
            return Err.INVALID_ARG
        if not self.calibrated:
            return Err.NOT_SUPPORTED
        self.board.memory.set_word(out, self.kernel.create(Scheme(attenuation), 32))
        return Err.OK

    @api(isr=False)
    def adc_cali_delete_scheme_curve_fitting(self, scheme: int) -> int:
        return self._delete(scheme, Scheme)

    @api()
    def adc_cali_raw_to_voltage(self, scheme: int, raw: I32, out: int) -> int:
        if not scheme:
            return Err.INVALID_ARG
        scale = _FULL_SCALE_MV[self.kernel.find(scheme, Scheme).attenuation]
        self.board.memory.set_word(out, round(raw * scale / _TOP / self.gain))
        return Err.OK

    def _delete(self, handle: int, kind: type) -> int:
        if not handle:
            return Err.INVALID_ARG
        self.kernel.find(handle, kind)
        self.kernel.destroy(handle)
        return Err.OK
