"""The device's one clock and one regulator."""

from embedeval_dagster.grading.machine.arguments import signed
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.devices import Device
from embedeval_dagster.grading.sdk.linux.locking import might_sleep
from embedeval_dagster.grading.verdict import Failure

CLOCK, REGULATOR = "enabled clock", "enabled regulator"
_PREPARED = "prepared clock"
_CLOCK_HANDLE, _REGULATOR_HANDLE = 0x10, 0x20
_KINDS = {_CLOCK_HANDLE: CLOCK, _REGULATOR_HANDLE: REGULATOR}


class Supplies(Model):
    def changed(self) -> None:
        """A scenario overrides this to watch the order in which things are switched."""

    @api("clk_prepare_enable", "regulator_enable", fails=errors.EIO)
    def enable(self, handle: int) -> int:
        if self._kind(handle) == CLOCK:
            return self.clk_prepare() or self.clk_enable()
        self.board.ledger.acquire(REGULATOR)
        self.changed()
        return 0

    @api("clk_disable_unprepare", "regulator_disable")
    def disable(self, handle: int) -> int:
        self.board.ledger.release(kind := self._kind(handle))
        if kind == CLOCK:
            self.clk_unprepare()
        self.changed()
        return 0

    @api(fails=errors.EIO)
    def clk_prepare(self) -> int:
        might_sleep(self.board, "clk_prepare()")
        self.board.ledger.acquire(_PREPARED)
        return 0

    @api()
    def clk_unprepare(self) -> None:
        might_sleep(self.board, "clk_unprepare()")
        self.board.ledger.release(_PREPARED)

    @api(fails=errors.EIO)
    def clk_enable(self) -> int:
        if not self.board.ledger.holds(_PREPARED):
            return errors.ESHUTDOWN
        self.board.ledger.acquire(CLOCK)
        self.changed()
        return 0

    @api()
    def clk_disable(self) -> None:
        self.board.ledger.release(CLOCK)
        self.changed()

    @api(fails=errors.EPROBE_DEFER)
    def devm_clk_get_prepared(self) -> int:
        self.board.model(Device).hold(_PREPARED)
        return _CLOCK_HANDLE

    @api(fails=errors.EPROBE_DEFER)
    def clk_get(self) -> int:
        self.board.ledger.acquire("clock or regulator handle")
        return _CLOCK_HANDLE

    @api(fails=errors.EPROBE_DEFER)
    def regulator_get(self) -> int:
        self.board.ledger.acquire("clock or regulator handle")
        return _REGULATOR_HANDLE

    @api("clk_put", "regulator_put")
    def put(self) -> None:
        self.board.ledger.release("clock or regulator handle")

    @api(fails=errors.EPROBE_DEFER)
    def devm_clk_get(self) -> int:
        return _CLOCK_HANDLE

    @api(fails=errors.EPROBE_DEFER)
    def devm_regulator_get(self) -> int:
        return _REGULATOR_HANDLE

    @api(fails=errors.EPROBE_DEFER)
    def devm_clk_get_enabled(self) -> int:
        self._enable_managed(_CLOCK_HANDLE)
        return _CLOCK_HANDLE

    @api(fails=errors.EPROBE_DEFER)
    def devm_regulator_get_enable(self) -> int:
        return self._enable_managed(_REGULATOR_HANDLE)

    def _enable_managed(self, handle: int) -> int:
        self.board.model(Device).manage(lambda: self.disable(handle))
        return self.enable(handle)

    def _kind(self, handle: int) -> str:
        might_sleep(self.board, "switching a clock or a regulator")
        if handle not in _KINDS:
            raise Failure("crash", "E1", f"{signed(handle)} is not a clock or a regulator")
        return _KINDS[handle]
