from embedeval_dagster.scenario import MS, SECOND, Board, Errno, Model, api, check, expect, stress


class Centre(Model):
    """Alarms are numbered from 0. The timeline has None for each that was reported dropped."""

    def setup(self) -> None:
        self.timeline: list[int | None] = []
        self.raised = self.failures = self.rest_until = 0
        self.sending: str | None = None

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

    def ring(self, times: int = 1) -> None:
        def handler() -> None:
            for _ in range(times):
                self.raised += 1
                self.board.invoke("alarm_raise", self.raised - 1)

        self.board.interrupt(handler)

    def settle(self) -> None:
        self.board.wait(lambda: len(self.timeline) >= self.raised, 2 * SECOND)
        self.board.sleep(30 * MS)
        in_place = all(code in (None, place) for place, code in enumerate(self.timeline))
        right = in_place and len(self.timeline) == self.raised and None not in self.timeline[:4]
        told = " ".join("-" if code is None else str(code) for code in self.timeline)
        expect(right, f"of alarms 0 to {self.raised - 1}, the centre heard (- is dropped): {told}")


@check("D5")
def reports_alarms_in_order(board: Board) -> None:
    centre = board.model(Centre)
    centre.ring(4)
    centre.settle()


@check("E6")
def reports_a_final_gap_and_recovers(board: Board) -> None:
    centre = board.model(Centre)
    centre.ring(20)
    centre.settle()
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
def alarm_as_the_sender_goes_idle(board: Board) -> None:
    centre = board.model(Centre)
    centre.ring()
    with board.anywhere(centre.ring, most=30):
        board.sleep(15 * MS)
    centre.settle()


@stress("D2")
def interrupt_inside_a_raise(board: Board) -> None:
    centre = board.model(Centre)
    with board.anywhere(lambda: board.interrupt(lambda: board.invoke("alarm_raise", 1), 1)):
        board.interrupt(lambda: board.invoke("alarm_raise", 2))
    board.sleep(60 * MS)
    expect(centre.timeline in ([1, 2], [2, 1]), f"of 1 and 2, the centre heard {centre.timeline}")
