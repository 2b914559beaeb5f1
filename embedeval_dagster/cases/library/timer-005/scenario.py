from embedeval_dagster.grading.sdk.zephyr.threads import spawn
from embedeval_dagster.grading.sdk.zephyr.work import WorkQueues
from embedeval_dagster.scenario import MS, SECOND, Board, Model, api, check, expect, stress


class Listener(Model):
    """It follows the ideal clock, and compares each pulse with it."""

    due: float | None = None
    period = 0.0
    pulses = 0

    @api()
    def midi_send_pulse(self) -> None:
        if self.due is None:
            expect(False, "a pulse was sent by a stopped clock")
            return
        error = self.board.now - self.due
        expect(abs(error) <= 320, f"pulse {self.pulses} was {error:+.0f} us from its ideal time")
        self.due, self.pulses = self.due + self.period, self.pulses + 1

    def start(self, tempo: int) -> None:
        self.due, self.period, self.pulses = self.board.now, 250e6 / tempo, 0
        self.board.call("midi_clock_start", tempo)

    def set_tempo(self, tempo: int) -> None:
        self.period = 250e6 / tempo
        self.board.call("midi_clock_set_tempo", tempo)

    def stop(self) -> None:
        self.board.call("midi_clock_stop")
        self.due = None

    def hear(self, count: int) -> None:
        """Return 2 ms after that many more pulses."""
        wanted = self.pulses + count
        heard = self.board.wait(lambda: self.pulses >= wanted, int((count + 2) * 125 * MS))
        expect(heard, f"the clock fell silent after {self.pulses} pulses")
        self.board.sleep(2 * MS)


@check("F8")
def starts_restarts_and_stops(board: Board) -> None:
    listener = board.model(Listener)
    for tempo in (12_500, 2_000):
        board.sleep(730)
        listener.start(tempo)
        listener.hear(3)
    listener.stop()
    listener.set_tempo(10_000)
    board.sleep(SECOND)


@check("B3")
def does_not_drift(board: Board) -> None:
    listener = board.model(Listener)
    listener.start(12_801)  # 19,529.72 us
    listener.hear(600)


@check("B3")
def follows_a_turning_knob(board: Board) -> None:
    listener = board.model(Listener)
    listener.start(9_000)
    listener.hear(2)
    for tempo in range(9_137, 29_000, 431):
        listener.set_tempo(2_000)
        listener.set_tempo(tempo)
        listener.hear(1)


@stress("B2")
def plays_through_day_49(board: Board) -> None:
    board.clock.uptime_offset = (2**32 - 50) * MS
    listener = board.model(Listener)
    listener.start(12_000)
    listener.hear(6)


@stress("D9")
def busy_work_queue_delays_no_pulse(board: Board) -> None:
    listener = board.model(Listener)
    listener.start(12_500)
    board.sleep(18 * MS)
    board.model(WorkQueues).run_soon(lambda: board.sleep(5 * MS))
    listener.hear(2)


@stress("D10")
def stop_races_a_pulse(board: Board) -> None:
    listener = board.model(Listener)
    listener.start(12_500)
    board.sleep(19 * MS)
    stoppers = []
    with board.anywhere(lambda: stoppers.append(spawn(board, listener.stop)), "stop", most=20):
        board.sleep(2 * MS)
    board.join(*stoppers)
    board.sleep(100 * MS)
