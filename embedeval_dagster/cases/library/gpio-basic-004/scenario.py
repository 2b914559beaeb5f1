from collections import deque

from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.grading.sdk.zephyr.gpio import Gpio
from embedeval_dagster.grading.sdk.zephyr.i2c import I2c, I2cChip
from embedeval_dagster.grading.sdk.zephyr.threads import spawn
from embedeval_dagster.scenario import (
    MS,
    Board,
    Failure,
    Mutex,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

INT_STAT, KEY, LOCK_KEY = 0x02, 0x04, 99
INPUT_ACTIVE_LOW, EDGE_TO_ACTIVE = 1 << 16 | 1, 0b10111 << 22


class Keypad(I2cChip):
    eager = True
    unreachable_until = 0
    stopped = flagged = charger_alert = False

    def setup(self) -> None:
        self.attach(0x34)
        gpio, port = self.board.model(Gpio), self.board.model(Devices).address("gpio0")
        gpio.has_level_interrupts = False
        self.line = gpio.pin("gpio0", 4)
        self.line.drive(True)
        gpio.gpio_pin_configure(port, 4, INPUT_ACTIVE_LOW)
        gpio.gpio_pin_interrupt_configure(port, 4, EDGE_TO_ACTIVE)
        self.ui = Mutex(self.board, recursive=True)
        self.queue: deque[int] = deque()
        self.pressed: list[int] = []
        self.delivered: list[int] = []

    def press(self, *events: int) -> None:
        self.queue += events
        self.pressed += events
        self.flagged = True
        self.line.drive(False)

    def alert(self, active: bool) -> None:
        self.charger_alert = active
        self.line.drive(not (active or self.flagged))

    def acknowledges(self) -> bool:
        return self.board.now >= self.unreachable_until

    def read(self, register: int, count: int) -> bytes:
        if register == KEY:
            return bytes(self.queue.popleft() if self.queue else 0 for _ in range(count))
        return bytes([register == INT_STAT and self.flagged]) * count

    def write(self, register: int, data: bytes) -> None:
        if register == INT_STAT and data[0] & 1 and not self.queue:
            self.flagged = False
            self.line.drive(not self.charger_alert)

    @api(isr=False)
    def keypad_on_key(self, event: int) -> None:
        if self.stopped:
            raise Failure("key_after_stop", "D10", "a key was passed on after keypad_stop returned")
        self.delivered.append(event)
        self.ui.lock(None)
        if event == LOCK_KEY:
            self.board.invoke("keypad_stop")
            self.stopped = True
        self.board.sleep(50)
        self.ui.unlock()

    def start(self) -> "Keypad":
        self.ui.lock(None)
        self.stopped = False
        expect_equal(self.board.call("keypad_start"), 0, "the result of keypad_start")
        self.ui.unlock()
        return self

    def stop(self) -> None:
        self.ui.lock(None)
        self.board.call("keypad_stop")
        self.stopped = True
        self.ui.unlock()
        if False not in self.line.triggers:
            raise Failure("shared_pin_disabled", "A6", "the charger's driver lost its interrupt")

    def transfers_during(self, duration: int) -> int:
        before = self.board.model(I2c).transfers
        self.board.sleep(duration)
        return self.board.model(I2c).transfers - before

    def expect_all_delivered(self) -> None:
        self.board.sleep(55 * MS)
        expect_equal(self.delivered, self.pressed, "the list of events passed on")


@check("A6")
def delivers_keys_then_rests(board: Board) -> None:
    keypad = board.model(Keypad).start()
    for events in ([1], [2, 3, 4], range(5, 25)):
        keypad.press(*events)
        keypad.expect_all_delivered()
    expect_equal(keypad.transfers_during(500 * MS), 0, "the number of transfers while idle")


@check("D7")
def delivers_keys_from_before_start(board: Board) -> None:
    board.model(Keypad).press(7, 8)
    board.model(Keypad).start().expect_all_delivered()


@stress("D7")
def key_during_service_is_not_missed(board: Board) -> None:
    keypad = board.model(Keypad).start()
    board.sleep(MS)
    keypad.press(1)
    with board.anywhere(lambda: keypad.press(2), "second key", most=20):
        board.sleep(20 * MS)
    keypad.expect_all_delivered()


@stress("E7")
def recovers_from_one_failed_transfer(board: Board) -> None:
    keypad = board.model(Keypad).start()
    with board.each_failure():
        keypad.press(1, 2)
        keypad.expect_all_delivered()
    keypad.press(3)
    keypad.expect_all_delivered()


@stress("E7")
def recovers_from_long_outage(board: Board) -> None:
    keypad = board.model(Keypad).start()
    keypad.unreachable_until = board.now + 700 * MS
    keypad.press(1, 2)
    board.sleep(700 * MS)
    keypad.expect_all_delivered()


@stress("D10")
def stopping_loses_nothing(board: Board) -> None:
    keypad = board.model(Keypad).start()
    keypad.press(1, 2, 3)
    board.sleep(board.choose(range(0, 720, 90), "stopped after us:"))
    keypad.stop()
    keypad.press(4)
    board.sleep(60 * MS)
    keypad.start().expect_all_delivered()


@stress("D10")
def stops_from_its_own_handler(board: Board) -> None:
    keypad = board.model(Keypad).start()
    keypad.press(1, LOCK_KEY, 3)
    board.sleep(60 * MS)
    expect(keypad.stopped, "keypad_stop did not return when it was called from keypad_on_key")
    keypad.start().expect_all_delivered()


@stress("D6")
def stops_while_handler_waits_for_the_caller(board: Board) -> None:
    keypad = board.model(Keypad).start()
    keypad.ui.lock(None)
    keypad.press(1, 2, 3)
    board.sleep(30 * MS)
    keypad.stop()
    if board.choose([False, True], "started and stopped once more:"):
        keypad.start().stop()
    keypad.ui.unlock()
    board.sleep(60 * MS)
    keypad.start().expect_all_delivered()


@stress("D10")
def stopped_by_an_urgent_thread(board: Board) -> None:
    keypad, stopper = board.model(Keypad).start(), []
    board.sleep(MS)
    keypad.press(1)
    with board.anywhere(
        lambda: stopper.append(spawn(board, keypad.stop, -10)),
        "keypad_stop",
        when=lambda: not keypad.queue and not keypad.delivered,
        most=40,
    ):
        board.sleep(20 * MS)
    board.join(*stopper)
    board.sleep(MS)
    keypad.start().expect_all_delivered()


@stress("A6")
def shares_the_pin_with_the_charger(board: Board) -> None:
    keypad = board.model(Keypad).start()
    if board.choose([False, True], "the alert begins during a key's interrupt:"):
        keypad.press(1)
    keypad.alert(True)
    keypad.expect_all_delivered()
    count = keypad.transfers_during(200 * MS)
    expect(count <= 46, f"it made {count} transfers in 200 ms without an event")
    keypad.press(2, 3, 4, 5)
    keypad.expect_all_delivered()
    keypad.press(6)
    keypad.alert(False)
    keypad.expect_all_delivered()
    board.sleep(50 * MS)
    expect_equal(keypad.transfers_during(200 * MS), 0, "the number of transfers while idle")
