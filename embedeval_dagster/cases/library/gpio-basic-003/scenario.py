from collections.abc import Callable

from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.grading.sdk.zephyr.gpio import Gpio
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Errno,
    Failure,
    Model,
    Timer,
    check,
    expect,
    expect_equal,
    stress,
)


class Panel(Model):
    eager = True
    start_up = 30 * MS

    def setup(self) -> None:
        gpio = self.board.model(Gpio)
        self.supply, self.reset = gpio.pin("expander0", 2), gpio.pin("gpio0", 7)
        self.busy = gpio.pin("gpio0", 8)
        self.busy.drive(True)
        self.supply.watcher, self.reset.watcher = self.supply_changed, self.pins_changed
        self.powered_at = self.released_at = 0
        self.timers: list[Timer] = []

    def supply_changed(self, on: bool) -> None:
        self.powered_at = self.board.now
        self.pins_changed(on)

    def pins_changed(self, _: bool) -> None:
        clock = self.board.clock
        if not self.reset.level:
            for timer in self.timers:
                timer.cancel()
            self.busy.drive(True)
        elif not self.supply.level:
            raise Failure("back_feed", "A8", "the reset pin was high while the supply was off")
        elif clock.now - self.powered_at < 10 * MS:
            raise Failure("early_release", "B5", "reset was released before the supply had settled")
        else:
            self.released_at = clock.now
            self.timers = [
                clock.after(950, lambda: self.busy.drive(False)),
                clock.after(self.start_up, lambda: self.busy.drive(True)),
            ]

    @property
    def ready(self) -> bool:
        return self.reset.level and self.board.now >= self.released_at + self.start_up


class NoisyGpio(Gpio):
    """Lets a spike begin just before the answer looks at the line."""

    before_read: Callable[[], object] | None = None

    def gpio_pin_get(self, port: int, number: int) -> int:
        if self.before_read:
            self.before_read()
        return super().gpio_pin_get(port, number)


def start(board: Board) -> Panel:
    expect_equal(board.call("panel_init"), 0, "the result of panel_init")
    expect(not board.model(Panel).supply.level, "panel_init switched the supply on")
    return board.model(Panel)


@check("F8")
def switches_on_and_off(board: Board) -> None:
    panel = start(board)
    for _ in range(2):
        expect_equal(board.call("panel_on"), 0, "the result of panel_on")
        expect(panel.ready, "panel_on returned before the panel was ready")
        expect_equal(board.call("panel_off"), 0, "the result of panel_off")
        expect(not panel.supply.level, "the supply is still on after panel_off")


@check("A1")
def notices_missing_board(board: Board) -> None:
    board.model(Devices).broken.add("expander0")
    expect_equal(board.call("panel_init"), -Errno.ENODEV, "the result without the display board")


@stress("B1")
def gives_up_on_busy_panel(board: Board) -> None:
    panel = start(board)
    panel.start_up = 60 * SECOND
    expect_equal(board.call("panel_on", within=SECOND), -Errno.ETIMEDOUT, "the result")
    waited = board.now - panel.released_at
    expect(195 * MS <= waited <= 260 * MS, f"it gave up after {waited} us, not 200 ms")
    expect(not panel.supply.level, "the supply was left on after the timeout")


@stress("B8")
def ignores_spike_on_busy(board: Board) -> None:
    panel, gpio = start(board), board.model(NoisyGpio)

    def spike() -> None:
        if gpio.before_read and not panel.busy.level and board.now > panel.released_at + 5 * MS:
            gpio.before_read = None
            panel.busy.drive(True)
            board.clock.after(190, lambda: panel.busy.drive(panel.ready))

    gpio.before_read = spike
    board.clock.after(32 * MS, spike)
    expect_equal(board.call("panel_on"), 0, "the result of panel_on")
    expect(panel.ready, "panel_on took a spike on BUSY for the panel being ready")


@stress("E2")
def expander_failure_leaves_panel_off(board: Board) -> None:
    panel = start(board)
    with board.each_failure():
        result = board.call("panel_on")
    expect(panel.ready if result == 0 else not panel.supply.level, f"it returned {result} wrongly")
