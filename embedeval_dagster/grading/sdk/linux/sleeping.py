"""Time, delays, wait queues and completions. A jiffy is a millisecond."""

from collections import Counter

from embedeval_dagster.grading.machine.arguments import I32
from embedeval_dagster.grading.machine.clock import MS
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.locking import Mutexes, might_sleep

_FOREVER, _ALL = 0x7FFF_FFFF, 0xFFFF_FFFF
_INTERRUPTIBLE = 1


class Time(Model):
    @api()
    def ktime_get(self) -> int:
        return self.board.clock.read() * 1000

    @api("__jiffies")
    def jiffies(self) -> int:
        return self.board.clock.read() // MS

    def until_jiffy(self, count: int) -> int:
        """The time until this many more ticks have come."""
        return max(0, count * MS - self.board.clock.read() % MS)

    @api()
    def udelay(self, duration: int) -> None:
        self.board.busy_wait(duration)

    @api()
    def usleep_range(self, least: int) -> None:
        might_sleep(self.board, "a sleep")
        self.board.scheduler.block("time to pass", least)

    @api()
    def msleep(self, milliseconds: int) -> None:
        self.usleep_range(self.until_jiffy(milliseconds + 1))

    @api("might_sleep")
    def check_context(self) -> None:
        might_sleep(self.board, "this function")


class WaitQueues(Model):
    def setup(self) -> None:
        # By queue, and by whether the sleeper is interruptible.
        self.wakes: Counter[tuple[int, bool]] = Counter()
        self._prepared: dict[object, tuple[int, bool, int]] = {}

    @api()
    def prepare_to_wait(self, queue: int, _entry: int, state: int) -> None:
        self._prepared.pop(thread := self.board.scheduler.current, None)
        if state:
            interruptible = state == _INTERRUPTIBLE
            self._prepared[thread] = queue, interruptible, self.wakes[queue, interruptible]

    @api()
    def schedule_timeout(self, timeout: I32) -> int:
        might_sleep(self.board, "schedule()")
        if not (prepared := self._prepared.pop(self.board.scheduler.current, None)):
            self.board.scheduler.yield_now()
            return timeout
        time = self.board.model(Time)
        end, left = time.jiffies() + timeout, self.sleep_on(*prepared, timeout)
        return max(0, end - time.jiffies()) if left < 0 else left

    @api("__wake_count")
    def wake_count(self, queue: int, interruptible: bool) -> int:
        might_sleep(self.board, "waiting for an event")
        self.board.memory.word(queue)  # Fails if it has been freed.
        return self.wakes[queue, interruptible]

    @api("__sleep_on")
    def sleep_on(self, queue: int, interruptible: bool, count: int, timeout: I32) -> int:
        time, signalled = self.board.model(Time), self.board.model(Mutexes).own_signal()
        if interruptible and signalled():
            return errors.ERESTARTSYS
        began = time.jiffies()
        self.board.wait(
            lambda: self.wakes[queue, interruptible] != count or (interruptible and signalled()),
            None if timeout == _FOREVER else time.until_jiffy(timeout + 1),
            "a wake-up",
        )
        return timeout if timeout == _FOREVER else max(0, timeout - (time.jiffies() - began))

    @api()
    def wake_up_interruptible(self, queue: int) -> None:
        self.board.memory.word(queue)
        self.wakes[queue, True] += 1

    @api()
    def wake_up(self, queue: int) -> None:
        self.wake_up_interruptible(queue)
        self.wakes[queue, False] += 1

    @api()
    def complete(self, completion: int) -> None:
        self._set_done(completion, min(self.board.memory.word(completion) + 1, _ALL))

    @api()
    def complete_all(self, completion: int) -> None:
        self._set_done(completion, _ALL)

    @api()
    def try_wait_for_completion(self, completion: int) -> int:
        done = self.board.memory.word(completion)
        if 0 < done < _ALL:
            self.board.memory.set_word(completion, done - 1)
        return done > 0

    def _set_done(self, completion: int, done: int) -> None:
        self.board.memory.set_word(completion, done)
        self.wake_up(completion + 4)
