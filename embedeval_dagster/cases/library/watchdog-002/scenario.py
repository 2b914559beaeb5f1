from collections.abc import Iterator
from contextlib import contextmanager, suppress

from embedeval_dagster.grading.sdk.freertos.callers import initialise, occupy
from embedeval_dagster.grading.sdk.freertos.kernel import Kernel
from embedeval_dagster.scenario import (
    I32,
    MS,
    Board,
    Errno,
    Model,
    Reset,
    Timer,
    api,
    check,
    expect,
    expect_equal,
    stress,
)


class Watchdog(Model):
    def setup(self) -> None:
        self.countdown: Timer | None = None
        self.notes: list[int] = []

    def bite(self) -> None:
        raise Reset("the watchdog was not fed, although no client was late")

    @api()
    def wdt_start(self) -> None:
        if self.countdown:
            self.countdown.cancel()
        self.countdown = self.board.clock.after(500 * MS, self.bite)

    @api()
    def wdt_feed(self) -> None:
        if self.countdown:
            self.wdt_start()

    @api()
    def crash_note(self, client: I32) -> None:
        self.notes.append(client)

    def register(self, deadline: int) -> int:
        client = self.board.call("sup_register", deadline, priority=6)
        expect(client >= 0, f"sup_register() gave {client}")
        return client

    def run(self, duration: int, *clients: int, every: int = 100) -> None:
        """Let this many milliseconds pass, while the clients check in."""
        for _ in range(duration // every):
            self.board.sleep(every * MS)
            for client in clients:
                self.board.call("sup_check_in", client, priority=6)

    def expect_healthy(self) -> None:
        expect(not self.notes, "a client that was never late was reported")

    @contextmanager
    def expecting_reset(self, culprit: int, deadline_in: int) -> Iterator[None]:
        self.expect_healthy()
        limit = self.board.now + (deadline_in + 1010) * MS
        otherwise = "a client missed its deadline, but there was no reset within 1 s"
        with suppress(Reset):
            yield
            expect(False, otherwise)
        expect(self.board.now <= limit, otherwise)
        expect_equal(self.notes[:1], [culprit], "the client first noted")


def start(board: Board) -> Watchdog:
    initialise(board, "sup_init")
    return board.model(Watchdog)


@check("B4")
def resets_for_one_stuck_client(board: Board) -> None:
    watchdog = start(board)
    watchdog.run(600)
    quick, slow = watchdog.register(120), watchdog.register(800)
    watchdog.run(700, quick)
    with watchdog.expecting_reset(slow, deadline_in=100):
        watchdog.run(1200, quick)


@check("E8")
def refuses_a_fifth_client(board: Board) -> None:
    watchdog = start(board)
    expect_equal(len({watchdog.register(100) for _ in range(4)}), 4, "the number of distinct ids")
    expect_equal(board.call("sup_register", 100), -Errno.ENOSPC, "the result for a fifth client")


@check("F8")
def pause_lasts_until_the_next_check_in(board: Board) -> None:
    watchdog = start(board)
    client = watchdog.register(100)
    board.call("sup_pause", client)
    watchdog.run(800, client, every=800)
    with watchdog.expecting_reset(client, deadline_in=100):
        watchdog.run(1200)


@stress("B4")
def late_client_is_not_forgiven(board: Board) -> None:
    watchdog = start(board)
    board.sleep(board.choose((3, 31)) * MS)
    client, late_call = watchdog.register(50), board.choose(("sup_check_in", "sup_pause"), "late")
    with watchdog.expecting_reset(client, deadline_in=50):
        board.sleep(63 * MS)
        board.call(late_call, client, priority=6)
        watchdog.run(1000, client, every=40)


@stress("D9")
def survives_a_long_computation(board: Board) -> None:
    watchdog = start(board)
    client = watchdog.register(200)
    occupy(board, 5, 800 * MS)
    watchdog.run(800, client)
    watchdog.expect_healthy()


@stress("B2")
def survives_tick_wrap(board: Board) -> None:
    board.model(Kernel).wrap_in(450)
    watchdog = start(board)
    client = watchdog.register(300)
    watchdog.run(800, client, every=200)
    with watchdog.expecting_reset(client, deadline_in=300):
        watchdog.run(1400)
