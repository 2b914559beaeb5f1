"""Runtime power management of devices whose drivers sleep, and locks on system states."""

from collections import Counter
from collections.abc import Callable

from embedeval_dagster.grading.machine.arguments import I64
from embedeval_dagster.grading.machine.clock import MS, Timer
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.timeouts import timeout_us
from embedeval_dagster.grading.verdict import Failure

_TRANSITION = 2 * MS
_ACTIVE, _SUSPENDED = 0, 1


class RuntimePower(Model):
    """One device under runtime power management."""

    def setup(self) -> None:
        self.usage = 0
        self.active = False
        self.on_suspend: Callable[[], object] = lambda: None
        self._queued: Timer | None = None
        self._changing = False

    @api()
    def pm_device_runtime_get(self, device: int) -> int:
        if self._changing and self.board.in_interrupt:
            return -Errno.EAGAIN
        self.board.wait(lambda: not self._changing, None, "a power transition")
        if self._queued:
            self._queued.cancel()
        if not self.active:
            self._change("the device to resume")
            if self.board.fails("pm_device_runtime_get"):
                return -Errno.EIO
            self.active = True
        self.usage += 1
        return 0

    @api()
    def pm_device_runtime_put(self, device: int) -> int:
        if not self.usage:
            return -Errno.EALREADY
        self.usage -= 1
        if not self.usage:
            self._suspend()
            self._change("the device to suspend")
        return 0

    @api()
    def pm_device_runtime_put_async(self, device: int, delay: I64) -> int:
        if not self.usage:
            return -Errno.EALREADY
        self.usage -= 1
        if not self.usage and (wait := timeout_us(self.board, delay)) is not None:
            self._queued = self.board.clock.after(wait, self._suspend)
        return 0

    @api()
    def pm_device_runtime_usage(self, device: int) -> int:
        return self.usage

    @api()
    def pm_device_runtime_is_enabled(self, device: int) -> bool:
        return True

    @api(isr=False)
    def pm_device_runtime_enable(self, device: int) -> int:
        return 0

    @api()
    def pm_device_state_get(self, device: int, state: int) -> int:
        self.board.memory.set_word(state, _ACTIVE if self.active else _SUSPENDED)
        return 0

    def _suspend(self) -> None:
        self.active = False
        self.on_suspend()

    def _change(self, what: str) -> None:
        self._changing = True
        self.board.scheduler.block(what, _TRANSITION)
        self._changing = False


class PowerPolicy(Model):
    def setup(self) -> None:
        self.locks: Counter[int] = Counter()

    @api()
    def pm_policy_state_lock_get(self, state: int) -> None:
        self.locks[state] += 1

    @api()
    def pm_policy_state_lock_put(self, state: int) -> None:
        if not self.locks[state]:
            raise Failure("unbalanced_put", "B9", "a power state lock was put that is not held")
        self.locks[state] -= 1

    @api()
    def pm_policy_state_lock_is_active(self, state: int) -> bool:
        return self.locks[state] > 0
