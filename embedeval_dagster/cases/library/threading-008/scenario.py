from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.grading.sdk.zephyr.threads import spawn
from embedeval_dagster.grading.sdk.zephyr.work import WorkQueues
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
    def scenario_measure(self, ppm: int) -> int:
        self.board.inspect()
        expect(not self.busy, "gas_measure() was entered twice at once")
        self.busy, self.count = True, self.count + 1
        self.board.sleep(90 * MS)
        self.board.busy_wait(10 * MS)
        self.busy = False
        if self.count == self.failing:
            return FAILED
        self.board.memory.set_word(ppm, self.count)
        return 0


def read(board: Board) -> int:
    board.model(Heap).capacity = 0
    ppm = board.buffer(4)
    return board.call("gas_read", ppm, within=SECOND, priority=-5) or ppm.value()


def reader(board: Board, priority: int) -> Thread:
    thread = spawn(board, lambda: read(board), priority)
    board.sleep(10 * MS)
    return thread


def compute(board: Board, priority: int) -> Thread:
    return spawn(board, lambda: board.busy_wait(450 * MS), priority)


@check("C4")
def fits_its_budget(board: Board) -> None:
    used = board.image.ram_bytes
    expect(used <= 512, f"the variables take {used} bytes of RAM")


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
def sharers_wake_after_a_retry_began(board: Board) -> None:
    board.model(Sensor).failing = 1
    eager = spawn(board, lambda: [read(board), read(board)], 1)
    board.sleep(10 * MS)
    sharers = [reader(board, priority) for priority in (7, 8, 9)]
    board.sleep(80 * MS)
    outcomes = [thread.result for thread in sharers]
    expect_equal(outcomes, [FAILED] * 3, "what its sharers had 20 ms after a measurement failed")
    expect_equal(board.join(eager), [[FAILED, 2]], "what a reader that retries at once got")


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


@stress("D9")
def urgent_reader_is_not_delayed(board: Board) -> None:
    switched = board.choose([False, True], "valve switched:")
    slow = [reader(board, 9)]
    if switched:
        board.call("gas_invalidate")
    slow.append(reader(board, 8))
    compute(board, 5)
    urgent = reader(board, 2)
    board.wait(lambda: urgent.finished, (90 + 100 * switched) * MS)
    expect(urgent.finished, "a reader at priority 2 was held up by a busy thread at priority 5")
    expect_equal(urgent.result, 1 + switched, "the measurement that the urgent reader got")
    expect({1, 1 + switched} >= set(board.join(*slow)), "the slow readers measured again")
    expect_equal(
        [-thread.priority for thread in slow], [9, 8], "the readers' priorities afterwards"
    )


@stress("D9")
def urgent_reader_arrives_at_any_moment(board: Board) -> None:
    urgent: list[Thread] = []

    def read_in_time() -> None:
        start = board.now
        read(board)
        took = (board.now - start) // MS
        expect(took < 125, f"a busy thread at priority 5 made a reader at 2 take {took} ms")

    def arrive() -> None:
        compute(board, 5)
        urgent.append(spawn(board, read_in_time, 2))

    with board.anywhere(arrive, "both became ready", most=30):
        board.join(spawn(board, lambda: read(board), 9))
    board.join(*urgent)


@stress("D9")
def starved_reader_keeps_its_outcome(board: Board) -> None:
    board.model(Sensor).failing = 1
    eager = spawn(board, lambda: [read(board), read(board)], 2)
    board.sleep(10 * MS)
    starved = [reader(board, 8), reader(board, 9)]
    compute(board, 5)
    board.wait(lambda: eager.finished, 200 * MS)
    expect_equal(eager.result, [FAILED, 2], "what an urgent reader had after two measurements")
    expect_equal(board.join(*starved), [FAILED] * 2, "what the sharers of the first got")


@stress("D9")
def slow_reader_delays_nobody(board: Board) -> None:
    reader(board, 9)
    queue_ran: list[bool] = []
    board.model(WorkQueues).run_soon(lambda: queue_ran.append(True))
    board.sleep(82 * MS)
    expect(queue_ran, "the system work queue was blocked")
    other = spawn(board, lambda: None, 5)
    board.sleep(2 * MS)
    expect(other.finished, "a measurement for a reader at priority 9 delayed a thread at 5")
