from embedeval_dagster.grading.sdk.zephyr.threads import spawn
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Errno,
    Model,
    Thread,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

FAILED = -Errno.EIO


class Sensor(Model):
    """Its n-th measurement gives the value n."""

    count = failing = 0
    busy = False

    @api(isr=False)
    def gas_measure(self, ppm: int) -> int:
        expect(not self.busy, "gas_measure() was entered twice at once")
        self.busy, self.count = True, self.count + 1
        self.board.sleep(100 * MS)
        self.busy = False
        if self.count == self.failing:
            return FAILED
        self.board.memory.set_word(ppm, self.count)
        return 0


def read(board: Board) -> int:
    ppm = board.buffer(4)
    return board.call("gas_read", ppm, within=SECOND) or ppm.value()


def reader(board: Board, priority: int) -> Thread:
    thread = spawn(board, lambda: read(board), priority)
    board.sleep(10 * MS)
    return thread


@check("F8")
def keeps_a_value_for_a_second(board: Board) -> None:
    for pause, wanted in ((0, 1), (950, 1), (100, 2)):
        board.sleep(pause * MS)
        expect_equal(read(board), wanted, f"the measurement reported at {board.now // MS} ms")
    board.call("gas_invalidate")
    expect_equal(read(board), 3, "the measurement reported after gas_invalidate()")


@check("D7")
def readers_share_an_outcome(board: Board) -> None:
    board.model(Sensor).failing = failing = board.choose([0, 1], "failures:")
    outcomes = board.join(*(reader(board, priority) for priority in (5, 2, 8)))
    expect_equal(outcomes, [FAILED if failing else 1] * 3, "what three overlapping readers got")
    expect_equal(read(board), 1 + failing, "the measurement that the next reader got")


@stress("D7")
def sharer_wakes_after_a_retry_began(board: Board) -> None:
    board.model(Sensor).failing = 1
    eager = spawn(board, lambda: [read(board), read(board)], 1)
    board.sleep(10 * MS)
    outcomes = board.join(reader(board, 8), eager)
    expect_equal(outcomes, [FAILED, [FAILED, 2]], "what a slow reader and one that retries got")


@stress("C6")
def valve_switches_during_a_measurement(board: Board) -> None:
    board.model(Sensor).failing = failing = board.choose([0, 1], "failures:")
    early = [reader(board, 5), reader(board, 6)]
    board.call("gas_invalidate")
    expect(board.now < 30 * MS, "gas_invalidate() waited for the sensor")
    late = [reader(board, priority) for priority in board.choose([(), (2, 8)])]
    expect_equal(board.join(*late), [2] * len(late), "what readers got after the switch")
    outcomes = board.join(*early)
    expect({FAILED if failing else 1, 2} >= set(outcomes), f"the early readers got {outcomes}")
    expect_equal(read(board), 2, "the measurement reported afterwards")


@stress("D7")
def valve_switches_at_any_moment(board: Board) -> None:
    sensor, switchers = board.model(Sensor), []

    def switch_and_read() -> None:
        begun = sensor.count
        board.call("gas_invalidate")
        expect(read(board) > begun, "a reader got a value from before the valve switched")

    with board.anywhere(
        lambda: switchers.append(spawn(board, switch_and_read, 1)), "valve switch", most=30
    ):
        board.join(reader(board, 5))
    board.join(*switchers)


@stress("B2")
def old_value_stays_old(board: Board) -> None:
    read(board)
    board.sleep((2**32 + 100) * MS)
    expect_equal(read(board), 2, "the measurement reported 49.7 days later")
