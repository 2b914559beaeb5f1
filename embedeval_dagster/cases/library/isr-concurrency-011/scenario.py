from embedeval_dagster.grading.sdk.zephyr.locking import InterruptLines
from embedeval_dagster.grading.sdk.zephyr.threads import spawn
from embedeval_dagster.scenario import MS, SECOND, Board, Errno, Model, api, check, expect, stress


class Centre(Model):
    """Alarms are numbered from 0. The timeline has None for each that was reported dropped."""

    def setup(self) -> None:
        self.timeline: list[int | None] = []
        self.raised = self.failures = self.rest_until = 0
        self.sending: str | None = None
        # Alarms that were raised inside the call for the alarm before them.
        self.nested = range(0)

    @api(isr=False)
    def uplink_send_alarm(self, code: int) -> int:
        return self._send("alarm", [code])

    @api(isr=False)
    def uplink_send_gap(self, dropped: int) -> int:
        expect(0 < dropped <= self.raised, f"a gap of {dropped} was sent")
        return self._send("gap", [None] * dropped)

    def _send(self, kind: str, entries: list[int | None]) -> int:
        expect(not self.sending, "the uplink was entered twice at once")
        expect(self.board.now >= self.rest_until, "the uplink was used too soon after an error")
        self.sending = kind
        self.board.sleep(10 * MS)
        self.sending = None
        if self.failures:
            self.failures, self.rest_until = self.failures - 1, self.board.now + 98 * MS
            return -Errno.EIO
        self.timeline += entries
        return 0

    def raise_one(self) -> None:
        self.raised += 1
        self.board.invoke("alarm_raise", self.raised - 1)

    def ring(self, times: int = 1, detector: bool = False) -> None:
        def handler() -> None:
            for _ in range(times):
                self.raise_one()

        if detector:
            self.board.model(InterruptLines).fire_zero_latency(handler)
        else:
            self.board.interrupt(handler)

    def _fits(self, overtakers: int) -> bool:
        order = list(range(self.raised))
        if overtakers:
            outer = self.nested.start - 1
            order.insert(outer + overtakers, order.pop(outer))
        return all(code in (None, due) for code, due in zip(self.timeline, order, strict=True))

    def settle(self) -> None:
        self.board.wait(lambda: len(self.timeline) >= self.raised, 2 * SECOND)
        self.board.sleep(25 * MS)
        right = len(self.timeline) == self.raised and None not in self.timeline[:7]
        right = right and any(map(self._fits, range(len(self.nested) + 1)))
        right = right and self.raised - self.timeline.count(None) >= min(self.raised, 8)
        told = " ".join("-" if code is None else str(code) for code in self.timeline)
        expect(right, f"of alarms 0 to {self.raised - 1}, the centre heard (- is dropped): {told}")


@check("D5")
def reports_alarms_in_order(board: Board) -> None:
    centre = board.model(Centre)
    centre.ring(2)
    centre.settle()
    centre.ring(2, detector=True)
    expect(board.wait(lambda: centre.sending, 23 * MS), "sending did not start within 20 ms")
    centre.settle()


@check("E6")
def reports_a_final_gap_and_recovers(board: Board) -> None:
    centre = board.model(Centre)
    centre.ring(300)
    centre.settle()
    expect(centre.timeline.count(None) > 290, "more than 9 alarms were kept")
    centre.ring(4)
    centre.settle()
    expect(None not in centre.timeline[-4:], "alarms were dropped though nothing was waiting")


@stress("E6")
def gaps_stay_in_place_under_overload(board: Board) -> None:
    centre = board.model(Centre)
    centre.ring(18)
    for _ in range(24):
        board.sleep(13 * MS)
        centre.ring(2)
    centre.settle()


@stress("E7")
def alarms_do_not_hurry_a_retry(board: Board) -> None:
    centre = board.model(Centre)
    centre.failures = 2
    for pause in (board.choose([5, 40], "ms to the second alarm:"), 40, 40, 0):
        centre.ring()
        board.sleep(pause * MS)
    centre.settle()


@stress("D2")
def overflow_while_a_gap_is_being_sent(board: Board) -> None:
    centre, failures = board.model(Centre), board.choose([0, 1], "failed gaps:")
    centre.ring(20)
    board.wait(lambda: centre.sending == "gap", SECOND)
    centre.failures = failures
    centre.ring(20)
    centre.settle()


@stress("D7")
def detector_fires_inside_the_sender(board: Board) -> None:
    centre, before = board.model(Centre), board.choose([1, 10], "alarms before:")
    centre.ring(before)
    # The sweep covers the last alarm's end, a final gap if there is one, and going idle.
    board.wait(lambda: len(centre.timeline) >= min(before, 8) - 1 and centre.sending, SECOND)
    with board.anywhere(lambda: centre.ring(min(before, 9), detector=True), most=24):
        board.sleep(22 * MS)
    centre.settle()


@stress("D2")
def detector_fires_inside_a_raise(board: Board) -> None:
    centre = board.model(Centre)
    before, sent = board.choose([(0, 0), (7, 0), (10, 2)], "alarms (raised, sent) before:")
    centre.ring(before)
    if sent:
        board.wait(lambda: len(centre.timeline) >= sent, SECOND)
        board.sleep(MS)

    def detect() -> None:
        if centre.raised > before:
            centre.nested = range(centre.raised, centre.raised + 2)
        centre.ring(2, detector=True)

    with board.anywhere(detect, most=20):
        centre.ring()
    board.sleep(35 * MS)
    centre.ring()
    centre.settle()


@stress("D2")
def sender_runs_inside_a_raise(board: Board) -> None:
    centre = board.model(Centre)

    def preempt() -> None:
        centre.nested = range(1, 2)
        centre.ring(detector=True)
        spawn(board, lambda: board.busy_wait(25 * MS), 13)

    with board.anywhere(preempt, "preempted", when=lambda: centre.raised == 1, most=10):
        board.join(spawn(board, centre.raise_one, 14))
    centre.settle()
