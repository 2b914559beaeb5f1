from embedeval_dagster.grading.sdk.freertos.callers import Call, initialise, occupy
from embedeval_dagster.grading.sdk.freertos.kernel import FOREVER, KernelModel
from embedeval_dagster.grading.sdk.freertos.semaphores import KernelMutex
from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Errno,
    Thread,
    api,
    check,
    expect,
    expect_equal,
    stress,
)


class Sensor(KernelModel):
    def setup(self) -> None:
        self.is_open = self.in_use = self.publishing = self.subscriber_stops = False
        self.stopped_by_subscriber = self.subscriber_restarts = False
        self.settings = KernelMutex(self.kernel)
        self.errors = {"open": 0, "read": 0}
        self.published: list[int] = []
        self.board.model(Heap).capacity = 6 << 10

    def talk(self, action: str) -> int:
        expect(not self.in_use, f"sensor_{action}() was called while another call was unfinished")
        state = "open" if self.is_open else "closed"
        expect(self.is_open != (action == "open"), f"sensor_{action}() was called while {state}")
        self.in_use = True
        self.kernel.sleep(2 * MS)
        self.in_use = False
        return self.errors.get(action, 0)

    @api(isr=False)
    def sensor_open(self) -> int:
        self.is_open = not (error := self.talk("open"))
        return error

    @api(isr=False)
    def sensor_read(self, value: int) -> int:
        if not (error := self.talk("read")):
            self.board.memory.set_word(value, 412)
        return error

    @api(isr=False)
    def sensor_close(self) -> None:
        self.talk("close")
        self.is_open = False

    @api(isr=False)
    def sample_publish(self, value: int) -> None:
        expect_equal(value, 412, "the value published")
        self.published.append(self.board.now)
        self.publishing = True
        self.settings.take(FOREVER)
        self.kernel.sleep(MS)
        if self.subscriber_stops:
            self.subscriber_stops = False
            self.board.call("sampler_stop", within=20 * MS)
            self.stopped_by_subscriber = True
            if self.subscriber_restarts:
                self.start(30)
        self.kernel.sleep(2 * MS)
        self.settings.give()
        self.publishing = False

    def start(self, period: int = 20, wanted: int = 0, priority: int = 2) -> None:
        result = self.board.call("sampler_start", period, priority=priority, within=100 * MS)
        expect_equal(result, wanted, "the result of sampler_start()")

    def stop(self, priority: int = 2) -> None:
        self.board.call("sampler_stop", priority=priority, within=22 * MS)
        expect(not self.is_open, "sampler_stop() returned with the sensor open")
        expect(not self.publishing, "sampler_stop() returned while a value was being published")

    def stop_beside_a_start(self) -> None:
        under_way = self.publishing and len(self.published)
        self.board.call("sampler_stop", within=25 * MS)
        same = self.publishing and len(self.published) == under_way
        expect(not same, "sampler_stop() returned while an earlier value was being published")

    def expect_state(self, on: bool) -> None:
        self.board.sleep(15 * MS)
        before = len(self.published)
        self.board.sleep(35 * MS)
        sampling, state = len(self.published) > before, "open" if self.is_open else "closed"
        expect(
            sampling == self.is_open == on,
            f"sampling should be {'on' if on else 'off'}, but the sensor is {state}"
            f" and values {'come' if sampling else 'do not come'}",
        )

    def expect_values(self, count: int, within: int) -> None:
        before = len(self.published)
        self.board.sleep(within * MS)
        expect_equal(len(self.published) - before, count, f"the number of values in {within} ms")


def prepare(board: Board) -> Sensor:
    sensor = board.model(Sensor)
    initialise(board, "sampler_init")
    return sensor


@check("F8")
def samples_until_stopped(board: Board) -> None:
    sensor = prepare(board)
    sensor.stop()
    sensor.start(50, priority=5)
    sensor.expect_values(5, within=212)
    sensor.start(wanted=-Errno.EALREADY)
    sensor.stop()
    sensor.expect_values(0, within=100)


@stress("E1")
def copes_with_sensor_errors(board: Board) -> None:
    sensor = prepare(board)
    sensor.errors["open"] = -Errno.EIO
    sensor.start(wanted=-Errno.EIO)
    sensor.stop()
    sensor.errors = {"read": -Errno.EIO}
    sensor.start(priority=5)
    sensor.expect_values(0, within=30)
    sensor.errors = {}
    sensor.expect_values(2, within=40)


@stress("D10")
def stops_and_restarts_at_any_moment(board: Board) -> None:
    sensor = prepare(board)
    sensor.start(60_000, priority=5)
    if delay := board.choose((0, 1, 4, 10), "milliseconds to the stop:"):
        board.sleep(delay * MS)
    sensor.stop(board.choose((2, 5), "priority"))
    sensor.start(30, priority=5)
    sensor.expect_values(2, within=45)


@stress("D10")
def stop_preempts_the_sampling_task(board: Board) -> None:
    sensor = prepare(board)
    sensor.start(priority=5)
    stoppers = []
    with board.anywhere(lambda: stoppers.append(board.spawn(sensor.stop, 6)), "stop", most=20):
        board.sleep(8 * MS)
    board.join(*stoppers)
    sensor.expect_values(0, within=30)


@stress("D10")
def two_tasks_at_once(board: Board) -> None:
    sensor = prepare(board)
    calls = [Call(board, 2 + 3 * n, "sampler_start", 20, after=n * MS) for n in range(2)]
    expect_equal(sorted(c.result() for c in calls), [-Errno.EALREADY, 0], "the list of results")
    first = board.spawn(sensor.stop, 2)
    board.sleep(500)
    board.join(first, board.spawn(sensor.stop, 5))
    sensor.expect_values(0, within=50)


@stress("D6")
def subscriber_stops_it(board: Board) -> None:
    sensor = prepare(board)
    sensor.subscriber_stops = True
    sensor.start(priority=5)
    rival = board.choose(("nobody", "stops first", "stops next", "restarts"), "another task:")
    expect(board.wait(lambda: sensor.publishing, 20 * MS), "no value was published")
    if rival != "stops first":
        board.wait(lambda: sensor.stopped_by_subscriber, 25 * MS)
    if rival.startswith("stops"):
        sensor.stop(priority=5)
    if rival != "restarts":
        sensor.expect_values(0, within=50)
        expect(not sensor.is_open, "the sensor was left open")
    sensor.start(40, priority=5)
    sensor.expect_values(2, within=60)
    sensor.stop()


@stress("C4")
def restarts_while_the_cpu_is_busy(board: Board) -> None:
    sensor = prepare(board)
    occupy(board, 1, SECOND)
    for _ in range(14):
        sensor.start(priority=5)
        sensor.expect_values(1, within=10)
        sensor.stop()


@stress("D9")
def stops_while_a_report_is_signed(board: Board) -> None:
    sensor = prepare(board)
    sensor.start(priority=5)
    board.sleep(board.choose((500, 2500, 4000), "microseconds after the start:"))
    occupy(board, 4, 300 * MS)
    sensor.stop(priority=5)
    sensor.start(priority=5)
    sensor.stop(priority=6)


@stress("D6")
def settings_code_starts_it(board: Board) -> None:
    sensor = prepare(board)
    stop_at = board.choose((None, "before", "during"), "a stop comes, relative to the publication:")
    priority = board.choose((2, 6), "priority of the settings code:")
    sensor.start(priority=5)
    stoppers: list[Thread] = []

    def apply_settings() -> int:
        sensor.settings.take(FOREVER)
        if stop_at != "before":
            board.wait(lambda: sensor.publishing, 4 * MS)
        if stop_at:
            stoppers.append(board.spawn(sensor.stop_beside_a_start, 5))
            board.sleep(500)
        result = board.call("sampler_start", 30, within=22 * MS)
        sensor.settings.give()
        return result

    result = board.join(board.spawn(apply_settings, priority))[0]
    board.join(*stoppers)
    allowed = (0, -Errno.EALREADY) if stop_at else (-Errno.EALREADY,)
    expect(result in allowed, f"sampler_start() returned {result}")
    sensor.expect_state(on=result == 0 or not stop_at)
    sensor.stop()


@stress("D10")
def subscriber_changes_the_period(board: Board) -> None:
    sensor = prepare(board)
    sensor.subscriber_stops = sensor.subscriber_restarts = True
    sensor.start(60_000, priority=5)
    expect(board.wait(lambda: sensor.publishing, 20 * MS), "no value was published")
    rival = board.choose(("nobody", "stops first", "stops next"), "another task:")
    if rival == "stops next":
        board.wait(lambda: sensor.stopped_by_subscriber, 25 * MS)
    if rival != "nobody":
        board.join(board.spawn(sensor.stop_beside_a_start, 5))
    board.sleep(15 * MS)
    sensor.expect_state(on=sensor.is_open or rival == "nobody")
    sensor.stop()
