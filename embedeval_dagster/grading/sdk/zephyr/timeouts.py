"""What a k_timeout_t means. Annotate such a parameter `I64`: it holds one 64-bit tick count."""

from collections.abc import Callable

from embedeval_dagster.grading.machine.board import Board
from embedeval_dagster.grading.machine.clock import Timer
from embedeval_dagster.grading.verdict import Failure

TICK = 100  # microseconds
NO_WAIT, FOREVER = 0, -1
SPINLOCK = "held spinlock"


def uptime(board: Board) -> int:
    """Microseconds since boot, for the kernel's own use: it does not count as polling the clock."""
    return board.now + board.clock.uptime_offset


def expiry_tick(board: Board, ticks: int) -> int:
    """A relative timeout first waits out the current tick. Below FOREVER, one is absolute."""
    now = uptime(board) // TICK
    return now + ticks + 1 if ticks >= 0 else max(FOREVER - 1 - ticks, now + 1)


def timeout_us(board: Board, ticks: int) -> int | None:
    """Microseconds from now: 0 for K_NO_WAIT, None for K_FOREVER."""
    if ticks in (NO_WAIT, FOREVER):
        return 0 if ticks == NO_WAIT else None
    return expiry_tick(board, ticks) * TICK - uptime(board)


def wait_us(board: Board, ticks: int, function: str) -> int | None:
    """The same for a call that may block, which must not be asked to where it cannot."""
    if ticks != NO_WAIT:
        if board.in_interrupt:
            raise Failure(
                "blocking_in_isr", "D5", f"{function}() may wait, but ran in an interrupt"
            )
        if board.ledger.holds(SPINLOCK, board.context):
            detail = f"{function}() may wait, but ran with a spinlock held"
            raise Failure("blocking_under_spinlock", "D6", detail)
    return timeout_us(board, ticks)


class Timeout:
    """An entry in the kernel's timeout list. Its action runs in the system timer's interrupt."""

    def __init__(self, board: Board, action: Callable[[int], object]) -> None:
        self._board, self._action = board, action
        self._timer: Timer | None = None
        # In machine time, which goes on evenly when a scenario moves the uptime.
        self._due = 0

    @property
    def active(self) -> bool:
        return self._timer is not None

    @property
    def remaining_ticks(self) -> int:
        return max(0, self._tick() - self._board.clock.read() // TICK) if self.active else 0

    def start_at(self, tick: int) -> None:
        def expire() -> None:
            # While interrupts were masked, it may have been cancelled or started anew.
            if self._timer is timer:
                self._timer = None
                self._action(self._tick())

        self.cancel()
        board = self._board
        delay = tick * TICK - uptime(board)
        self._due = board.now + delay
        self._timer = timer = board.clock.after(
            max(delay, 0), lambda: board.interrupts.pend(expire)
        )
        if delay <= 0:  # A late periodic timer catches up before any thread runs.
            timer.cancel()
            board.interrupts.pend(expire)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _tick(self) -> int:
        return (self._due + self._board.clock.uptime_offset) // TICK
