import struct

from embedeval_dagster.grading.sdk.freertos.callers import initialise, occupy
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Errno,
    Model,
    Timer,
    api,
    check,
    expect,
    expect_equal,
    stress,
)


class Bus(Model):
    """The device on pin n works in mode n at n MHz, and answers with its command's complement."""

    def setup(self) -> None:
        self.selected: int | None = None
        self.settings = (0, 0)
        self.command = b""
        self.transfer: tuple[int, int, int] | None = None
        self.ending: Timer | None = None
        self.statuses: list[int] = []
        self.duration = MS
        initialise(self.board, "spi_bus_init")
        self.board.interrupts.connect(self.handler, lambda: self.statuses)

    @api()
    def gpio_write(self, pin: int, high: int) -> None:
        if not high & 0xFF:
            expect(self.selected in (None, pin), "two devices were selected at once")
            self.selected = pin
        elif self.selected == pin:
            self.selected, self.command = None, b""

    @api()
    def spi_hw_configure(self, mode: int, hz: int) -> None:
        undisturbed = self.selected is None or mode == self.settings[0]
        expect(undisturbed, "the mode was changed while a device was selected")
        self.settings = mode, hz

    @api(fails=-Errno.EIO)
    def spi_hw_start(self, tx: int, rx: int, length: int) -> int:
        expect(not self.transfer, "a transfer was started while one was running")
        expect(length and self.selected, "a transfer was started with no bytes or no device")
        pin = self.selected or 0
        expect_equal(self.settings, (pin, pin * 1_000_000), "the controller's (mode, speed)")
        self.transfer = tx, rx, length
        self.ending = self.board.clock.after(self.duration, self.finish)
        return 0

    @api()
    def spi_hw_abort(self) -> None:
        self.transfer, self.statuses = None, []
        if self.ending:
            self.ending.cancel()

    def finish(self) -> None:
        if self.transfer:
            tx, rx, length = self.transfer
            self.spi_hw_abort()
            answer = bytes(byte ^ 0xFF for byte in self.command[:length])
            self.command += self.board.memory.read(tx, length) if tx else bytes(length)
            if rx:
                self.board.memory.write(rx, answer.ljust(length, b"\0"))
            self.statuses = [-Errno.EIO if self.board.fails("the transfer") else 0]

    def handler(self) -> None:
        self.board.invoke("spi_hw_done", self.statuses.pop())

    def transact(self, pin: int, rx_length: int = 2) -> int:
        board = self.board
        device, rx = struct.pack("<3I", pin, pin, pin * 1_000_000), board.buffer(2)
        result = board.call("spi_write_read", device, bytes([pin, 7]), 2, rx, rx_length, priority=2)
        expect(self.selected != pin, "the device was left selected")
        if result == 0 and rx_length:
            expect_equal(rx.read().hex(), bytes([pin ^ 0xFF, 0xF8]).hex(), "the data received")
        return result

    def expect_working(self, pin: int, rx_length: int = 2) -> None:
        expect_equal(self.transact(pin, rx_length), 0, "the result of a sound transaction")


@check("A8")
def talks_to_each_device_in_its_mode(board: Board) -> None:
    bus = board.model(Bus)
    for pin, rx_length in ((1, 2), (3, 0), (2, 2), (2, 2)):
        bus.expect_working(pin, rx_length)


@stress("D6")
def tasks_take_turns(board: Board) -> None:
    bus = board.model(Bus)
    board.race(lambda: bus.expect_working(1), lambda: bus.expect_working(2), priority=2, most=8)


@stress("D9")
def urgent_task_is_not_held_up(board: Board) -> None:
    bus = board.model(Bus)
    board.spawn(lambda: bus.expect_working(1), 1)
    board.sleep(300)
    board.spawn(lambda: bus.expect_working(2), 2)
    board.sleep(300)
    occupy(board, 5, 30 * MS)
    board.join(board.spawn(lambda: bus.expect_working(3), 6))
    expect(board.now < 5500, f"the most urgent task had to wait until {board.now} us")


@stress("E2")
def cleans_up_after_errors(board: Board) -> None:
    bus = board.model(Bus)
    with board.each_failure("spi_hw_start", "the transfer") as failure:
        result = bus.transact(1)
    expect_equal(result, -Errno.EIO if failure.struck else 0, "the result")
    board.join(board.spawn(lambda: bus.expect_working(2), 3), within=50 * MS)


@stress("B1")
def times_out(board: Board) -> None:
    bus = board.model(Bus)
    bus.duration = SECOND
    expect_equal(bus.transact(1), -Errno.ETIMEDOUT, "the result")
    expect(8900 <= board.now <= 13 * MS, f"it gave up after {board.now} us, not 10 ms")
    expect(not bus.transfer, "the transfer is still running after the timeout")


@stress("C6")
def transfer_ends_as_the_time_runs_out(board: Board) -> None:
    bus = board.model(Bus)
    bus.duration = SECOND
    with board.anywhere(bus.finish, "end of transfer", when=lambda: bool(bus.transfer), most=30):
        bus.transact(1, rx_length=0)
    bus.duration = MS
    bus.expect_working(2)
