from itertools import cycle

from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.gpio import Gpio
from embedeval_dagster.grading.sdk.esp_idf.outcomes import (
    CALLER_PRIORITY,
    attempt,
    expect_code,
    succeed,
)
from embedeval_dagster.grading.sdk.freertos.callers import occupy
from embedeval_dagster.scenario import MS, Board, Model, check, expect, stress

TRIGGER, ECHO = 4, 5


class Pins(Gpio):
    spikes_at_next_look = False

    def gpio_get_level(self, number: int) -> int:
        if self.spikes_at_next_look and not self.board.in_interrupt:
            self.spikes_at_next_look = False
            self.board.model(Sensor).spike()
        return super().gpio_get_level(number)


class Sensor(Model):
    def setup(self) -> None:
        self.gpio = self.board.model(Gpio)
        self.gpio.pin(TRIGGER).watcher = self.triggered
        self.width, self.broken = 0, False
        self.pinged_at = self.rose_at = self.busy_until = 0
        self.high = self.inverted = False

    def drive(self, high: bool) -> None:
        self.high = high
        self.gpio.drive(ECHO, high != self.inverted)

    def spike(self, width: int = 8, held_up: str = "") -> None:
        """Another interrupt may hold ours up at the spike's "start" or "end"."""

        def flip(edge: str) -> None:
            self.inverted = edge == "start"
            self.drive(self.high)
            if edge == held_up:
                self.board.interrupts.pend(lambda: self.board.busy_wait(9), 1)

        flip("start")
        self.board.clock.after(width, lambda: flip("end"))

    def run_the_pump(self, period: int) -> None:
        kinds = cycle([(8, ""), (3, "start"), (8, "end"), (1, ""), (8, "start")])
        self.board.clock.every(period, lambda: self.spike(*next(kinds)))

    def triggered(self, high: bool) -> None:
        now, clock = self.board.now, self.board.clock
        if high:
            self.rose_at = now
        elif now - self.rose_at >= 10 and now >= self.busy_until and not self.broken:
            self.pinged_at, self.busy_until = now, now + 1900 + self.width
            clock.after(1900, lambda: self.drive(True))
            clock.after(1900 + self.width, lambda: self.drive(False))

    def measure(self, distance: int) -> None:
        self.width = min(distance * 2000 // 343, 200 * MS)
        out = self.board.buffer(4)
        result = attempt(self.board, "sonar_measure", out)
        wanted = Err.OK if distance <= 4000 else Err.NOT_FOUND
        expect_code(result, wanted, f"sonar_measure() with a target at {distance} mm")
        expect(result or abs(out.value() - distance) <= 15, f"{distance} mm read {out.value()} mm")


def start(board: Board) -> Sensor:
    sensor = board.model(Sensor)
    succeed(board, "sonar_init")
    return sensor


@check("F3")
def measures_distances(board: Board) -> None:
    board.model(Gpio).service_installed = board.choose([False, True], "ISR service installed:")
    sensor = start(board)
    for distance in (1000, 30, 2500):
        sensor.measure(distance)


@check("F8")
def leaves_the_cpu_to_others(board: Board) -> None:
    sensor = start(board)
    background = occupy(board, 1, 5 * MS)
    sensor.measure(2500)
    expect(background.finished, "a task of lower priority got no CPU during the echo")


@stress("B6")
def measures_at_any_tick_phase(board: Board) -> None:
    sensor = start(board)
    board.sleep(board.choose([0, 3000, 6000, 8500, 9800], "µs after a tick:"))
    for distance in (3980, 4025, 500):
        sensor.measure(distance)


@stress("C6")
def pings_again_after_no_echo(board: Board) -> None:
    sensor = start(board)
    pause = board.choose([0, 150, 300], "ms before the next call:")
    for distance in (40_000, 700, 8000, 40_000, 1200):
        began = board.now
        sensor.measure(distance)
        expect(board.now - began <= 350 * MS, "a call took more than 350 ms")
        late = distance > 4000 and board.now - sensor.pinged_at > 61 * MS
        expect(not late, "a missing echo was reported more than 60 ms after the ping")
        board.sleep(pause * MS)


@stress("B1")
def reports_a_broken_sensor(board: Board) -> None:
    sensor = start(board)
    sensor.measure(900)
    sensor.broken = True
    if board.choose([False, True], "pump running:"):
        sensor.run_the_pump(13_001)
    sensor.drive(board.choose([False, True], "line stuck high:"))
    board.sleep(MS)
    result = board.call("sonar_measure", board.buffer(4), priority=CALLER_PRIORITY, within=360 * MS)
    expect_code(result, Err.TIMEOUT, "sonar_measure()")
    sensor.drive(False)
    sensor.broken = False
    board.sleep(MS)
    sensor.measure(1500)


@stress("D7")
def preemption_changes_no_result(board: Board) -> None:
    sensor = start(board)
    distance = board.choose([3000, 6000])
    with board.anywhere(lambda: occupy(board, 15, 50 * MS), "preempted for 50 ms", most=30):
        sensor.measure(distance)


@stress("B8")
def spikes_change_no_result(board: Board) -> None:
    sensor = start(board)
    sensor.run_the_pump(1003)
    if board.choose([False, True], "preempted during the echo:"):
        board.clock.after(1500, lambda: occupy(board, 15, 50 * MS))
    for distance in (1500, 30, 4600, 700):
        sensor.measure(distance)


@stress("B8")
def spike_beside_an_edge(board: Board) -> None:
    sensor = start(board)
    edge = 1900 + board.choose([0, 500 * 2000 // 343], "µs into the echo:")
    offset = board.choose([-130, -25, -12, -4, 3, 14, 30, 130], "µs from that edge:")

    def triggered(high: bool) -> None:
        sensor.triggered(high)
        if not high:
            board.clock.after(edge + offset, sensor.spike)

    sensor.gpio.pin(TRIGGER).watcher = triggered
    sensor.measure(500)


@stress("B8")
def spike_while_the_last_echo_lasts(board: Board) -> None:
    sensor = start(board)
    sensor.measure(40_000)
    if board.choose([True, False], "just as the pin is read:"):
        board.model(Pins).spikes_at_next_look = True
    else:
        sensor.run_the_pump(9001)
    sensor.measure(800)
