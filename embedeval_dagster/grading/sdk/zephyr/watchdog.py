"""A hardware watchdog with several channels, which cannot be stopped once it runs."""

from collections.abc import Callable
from dataclasses import dataclass

from embedeval_dagster.grading.machine.arguments import I32
from embedeval_dagster.grading.machine.board import Reset
from embedeval_dagster.grading.machine.clock import MS, Timer
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.devices import Devices

_PAUSE_IN_SLEEP, _RESET_MASK = 1, 3


@dataclass
class _Channel:
    earliest: int
    latest: int
    callback: int
    fed_at: int = 0
    timer: Timer | None = None


class Watchdog(Model):
    def setup(self) -> None:
        self.longest_ms = 30_000
        # The id that the next installed timeout gets.
        self.next_channel = 0
        self.running = False
        self._pauses_in_sleep = False
        self._channels: dict[int, _Channel] = {}

    def resets_within(self, duration: int, activity: Callable[[], object] = lambda: None) -> bool:
        """Start the activity, let the rest of the time pass, and say whether the chip reset."""
        end = self.board.now + duration
        try:
            activity()
            self.board.sleep(max(0, end - self.board.now))
        except Reset:
            return self.board.now <= end
        return False

    @api(isr=False, fails=-Errno.ENOMEM)
    def wdt_install_timeout(self, device: int, config: int) -> int:
        self.board.model(Devices).use(device, "wdt")
        earliest, latest, callback, flags = self.board.memory.unpack("3IB", config)
        if self.running:
            return -Errno.EBUSY
        if not flags & _RESET_MASK:
            return -Errno.ENOTSUP
        if not earliest < latest <= self.longest_ms:
            return -Errno.EINVAL
        self._channels[self.next_channel] = _Channel(earliest * MS, latest * MS, callback)
        self.next_channel += 1
        return self.next_channel - 1

    @api(isr=False, fails=-Errno.EIO)
    def wdt_setup(self, device: int, options: int) -> int:
        self.board.model(Devices).use(device, "wdt")
        if self.running:
            return -Errno.EBUSY
        if not self._channels:
            return -Errno.EINVAL
        self.running, self._pauses_in_sleep = True, bool(options & _PAUSE_IN_SLEEP)
        for number in self._channels:
            self._reload(device, number)
        return 0

    @api()
    def wdt_feed(self, device: int, number: I32) -> int:
        self.board.model(Devices).use(device, "wdt")
        if not self.running or (channel := self._channels.get(number)) is None:
            return -Errno.EINVAL
        if self.board.now - channel.fed_at < channel.earliest:
            raise Reset("the watchdog was fed before its window opened")
        self._reload(device, number)
        return 0

    @api()
    def wdt_disable(self, device: int) -> int:
        return -Errno.EPERM if self.running else -Errno.EFAULT

    def _reload(self, device: int, number: int) -> None:
        channel = self._channels[number]
        if channel.timer:
            channel.timer.cancel()
        channel.fed_at = self.board.now
        channel.timer = self.board.clock.after(channel.latest, lambda: self._expire(device, number))

    def _expire(self, device: int, number: int) -> None:
        def bite() -> None:
            raise Reset("the watchdog expired")

        # Time asleep does not count then, and a CPU that sleeps now has slept nearly throughout.
        if self._pauses_in_sleep and all(t.waiting_for for t in self.board.scheduler.threads):
            self._reload(device, number)
            return
        if callback := self._channels[number].callback:
            self.board.interrupts.pend(lambda: self.board.invoke(callback, device, number))
        # Two cycles of the 32 kHz clock pass between the interrupt and the reset.
        self.board.clock.after(61, bite)
