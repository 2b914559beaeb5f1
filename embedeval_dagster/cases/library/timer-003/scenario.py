from embedeval_dagster.grading.sdk.zephyr.work import WorkQueues
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Model,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

DAY, FOREVER = 86_400, 2**32 - 1


class Client(Model):
    def setup(self) -> None:
        self.events: list[tuple[str, int]] = []
        self.renewal = 0

    @api(isr=False)
    def lease_on_renew(self) -> None:
        self.events.append(("renew", self.board.now))
        if seconds := self.renewal:
            self.renewal = 0
            self.board.call("lease_start", seconds)

    @api(isr=False)
    def lease_on_expired(self) -> None:
        self.events.append(("expired", self.board.now))

    def expect_events(self, *wanted: tuple[str, float]) -> None:
        got = [(name, round(time / SECOND, 2)) for name, time in self.events]
        same = len(got) == len(wanted) and all(
            a[0] == b[0] and abs(a[1] - b[1]) <= 0.11 for a, b in zip(got, wanted, strict=True)
        )
        expect(same, f"the callbacks and their seconds were {got[:6]}, expected {list(wanted)}")


def expect_remaining(board: Board, seconds: int) -> None:
    expect_equal(board.call("lease_remaining_s", unsigned=True), seconds, "the time remaining")


@check("B6")
def renews_and_expires(board: Board) -> None:
    expect_remaining(board, 0)
    board.call("lease_start", 5)
    board.sleep(1300 * MS)
    expect_remaining(board, 4)
    board.sleep(9 * SECOND)
    expect_remaining(board, 0)
    board.model(Client).expect_events(("renew", 2.5), ("expired", 5))


@check("C6")
def renewal_replaces_the_lease(board: Board) -> None:
    client = board.model(Client)
    client.renewal = 10
    board.call("lease_start", 4)
    board.sleep(20 * SECOND)
    client.expect_events(("renew", 2), ("renew", 7), ("expired", 12))


@check("C3")
def long_leases(board: Board) -> None:
    client = board.model(Client)
    board.call("lease_start", 120 * DAY)
    board.sleep(121 * DAY * SECOND)
    client.expect_events(("renew", 60 * DAY), ("expired", 120 * DAY))
    for seconds, left in ((FOREVER - 1, FOREVER - 1 - DAY), (FOREVER, FOREVER)):
        board.call("lease_start", seconds)
        board.sleep(DAY * SECOND + 500 * MS)
        expect_remaining(board, left)
    expect_equal(len(client.events), 2, "the number of callbacks")


@stress("B2")
def lease_spans_day_49(board: Board) -> None:
    board.clock.uptime_offset = (2**32 - 1000) * MS
    board.call("lease_start", 4)
    for left in (4, 3, 2, 1, 0):
        board.sleep(200 * MS)
        expect_remaining(board, left)
        board.sleep(800 * MS)
    board.model(Client).expect_events(("renew", 2), ("expired", 4))


@stress("D10")
def new_lease_while_an_old_callback_is_queued(board: Board) -> None:
    client, due = board.model(Client), board.choose([2, 4], "the second at which one was due:")
    board.call("lease_start", 4)
    board.sleep(due * SECOND - 20 * MS)
    board.model(WorkQueues).run_soon(lambda: board.sleep(50 * MS))
    board.sleep(30 * MS)
    board.call("lease_start", 10)
    client.events.clear()
    board.sleep(11 * SECOND)
    client.expect_events(("renew", due + 5.01), ("expired", due + 10.01))
