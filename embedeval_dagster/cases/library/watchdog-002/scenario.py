from embedeval_dagster.grading.sdk.freertos.callers import initialise, occupy
from embedeval_dagster.grading.sdk.freertos.kernel import Kernel
from embedeval_dagster.scenario import (
    I32,
    MS,
    Board,
    Errno,
    Model,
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
        self.bit = False
        self.notes: list[int] = []

    @api()
    def wdt_start(self) -> None:
        if self.countdown:
            self.countdown.cancel()
        self.countdown = self.board.clock.after(500 * MS, lambda: setattr(self, "bit", True))

    @api()
    def wdt_feed(self) -> None:
        if self.countdown:
            self.wdt_start()

    @api()
    def crash_note(self, client: I32) -> None:
        if not self.bit:
            self.notes.append(client)

    def register(self, deadline: int) -> int:
        client = self.board.call("sup_register", deadline, priority=6)
        expect(client >= 0, f"sup_register() gave {client}")
        return client

    def run(self, duration: int, *clients: int, every: int = 100) -> None:
        """Let this many milliseconds pass, while the clients check in."""
        for _ in range(duration // every):
            if self.bit:
                return
            self.board.sleep(every * MS)
            for client in clients:
                self.board.call("sup_check_in", client, priority=6)

    def expect_healthy(self) -> None:
        expect(not self.notes, "a client that was never late was reported")
        expect(not self.bit, "the watchdog reset a healthy device")

    def expect_reset(self, culprit: int) -> None:
        expect(self.bit, "a client missed its deadline, but there was no reset within 1 s")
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
    watchdog.expect_healthy()
    watchdog.run(1100, quick)
    watchdog.expect_reset(slow)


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
    watchdog.expect_healthy()
    watchdog.run(1100)
    watchdog.expect_reset(client)


@stress("B4")
def late_client_is_not_forgiven(board: Board) -> None:
    watchdog = start(board)
    board.sleep(board.choose((3, 31)) * MS)
    client, late_call = watchdog.register(50), board.choose(("sup_check_in", "sup_pause"), "late")
    board.sleep(63 * MS)
    board.call(late_call, client, priority=6)
    watchdog.run(1000, client, every=40)
    watchdog.expect_reset(client)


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
    watchdog.expect_healthy()
    watchdog.run(1300)
    watchdog.expect_reset(client)
