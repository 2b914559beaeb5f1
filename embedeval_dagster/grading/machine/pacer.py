"""Speeds virtual time up while firmware only waits, so that a long poll costs little."""

from collections import deque
from collections.abc import Callable, Hashable

from embedeval_dagster.grading.machine.clock import Clock

_PATIENCE = 8
# Each jump is this fraction of the wait so far: a timeout is at most 5% late.
_JUMP_DIVISOR = 48
_LONGEST_LOOP = 12
_CHANGED_STATES_BEFORE_SAMPLING = 24


class Pacer:
    """Watches one call. A loop waits if it repeats itself and reads the clock or changes nothing.

    A loop that counts its own iterations does neither, so it runs at the speed of the CPU.
    """

    def __init__(self, clock: Clock, state: Callable[[], int]) -> None:
        self._clock = clock
        self._state = state
        self._recent: deque[Hashable] = deque(maxlen=_LONGEST_LOOP)
        self._loop: set[Hashable] = set()
        self._states: set[int] = set()
        self.restart()

    def restart(self) -> None:
        self._since = self._clock.now
        self._fired = self._clock.fired
        self._repeats = self._calm = self._changed = 0
        self._loop.clear()
        self._states.clear()
        self._clock_read_at: int | None = None

    def observe(self, step: Hashable, read_clock: bool) -> None:
        """Note a call, a register access or a stretch of instructions, by its visible values."""
        if step not in self._recent:
            self._recent.append(step)
            self.restart()
            return
        clock = self._clock
        self._repeats += 1
        self._loop.add(step)
        if read_clock:
            self._clock_read_at = self._repeats
        elif self._clock_read_at and self._repeats - self._clock_read_at > _LONGEST_LOOP:
            self.restart()  # The wait is over, and familiar work has followed it.
            return
        # After an event the loop gets a whole turn in which to notice it.
        self._calm = self._calm + 1 if clock.fired == self._fired else 0
        self._fired = clock.fired
        if self._repeats < _PATIENCE or self._calm <= len(self._loop):
            return
        if read_clock or (self._clock_read_at is None and self._unchanged()):
            clock.skip((clock.now - self._since) // _JUMP_DIVISOR + 1)

    def _unchanged(self) -> bool:
        since_power_of_two = self._repeats - (1 << self._repeats.bit_length() - 1)
        if min(self._changed, since_power_of_two) > _CHANGED_STATES_BEFORE_SAMPLING:
            return False
        state = self._state()
        self._changed = 0 if state in self._states else self._changed + 1
        self._states.add(state)
        return self._changed == 0
