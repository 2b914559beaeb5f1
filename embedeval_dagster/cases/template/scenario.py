from embedeval_dagster.scenario import MS, SECOND, Board, Model, api, check, expect, stress


class Modem(Model):
    """The board's side of modem.h."""

    ready_at = 20 * MS

    @api()
    def millis(self) -> int:
        return self.board.clock.read() // MS

    @api()
    def modem_is_ready(self) -> int:
        return self.board.now >= self.ready_at


@check("F8")
def sees_the_modem_become_ready(board: Board) -> None:
    expect(board.call("modem_wait_ready", 100), "it gave up on a modem that was ready in time")
    expect(20 * MS <= board.now < 30 * MS, f"it returned after {board.now / MS:g} ms, not 20")


@stress("B1")
def gives_up_on_a_dead_modem(board: Board) -> None:
    board.model(Modem).ready_at = 60 * SECOND
    expect(
        not board.call("modem_wait_ready", 100, within=200 * MS),
        "it reported a dead modem as ready",
    )


@stress("B2")
def survives_the_counter_wrapping(board: Board) -> None:
    board.clock.uptime_offset = (2**32 - 5) * MS
    expect(board.call("modem_wait_ready", 100), "it gave up at once as the counter wrapped")
