from collections import deque

from embedeval_dagster.grading.sdk.zephyr.gpio import Gpio
from embedeval_dagster.grading.sdk.zephyr.i2c import I2c, I2cChip
from embedeval_dagster.scenario import (
    MS,
    Board,
    Failure,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

INT_STAT, KEY, LOCK_KEY = 0x02, 0x04, 99


class Keypad(I2cChip):
    eager = True
    unreachable_until = 0
    stopped = False

    def setup(self) -> None:
        self.attach(0x34)
        self.board.model(Gpio).has_level_interrupts = False
        self.line = self.board.model(Gpio).pin("gpio0", 4)
        self.line.drive(True)
        self.queue: deque[int] = deque()
        self.pressed: list[int] = []
        self.delivered: list[int] = []

    def press(self, *events: int) -> None:
        self.queue += events
        self.pressed += events
        self.line.drive(False)

    def acknowledges(self) -> bool:
        return self.board.now >= self.unreachable_until

    def read(self, register: int, count: int) -> bytes:
        if register == KEY:
            return bytes(self.queue.popleft() if self.queue else 0 for _ in range(count))
        return bytes([register == INT_STAT and not self.line.level]) * count

    def write(self, register: int, data: bytes) -> None:
        if register == INT_STAT and data[0] & 1 and not self.queue:
            self.line.drive(True)

    @api(isr=False)
    def keypad_on_key(self, event: int) -> None:
        if self.stopped:
            raise Failure("key_after_stop", "D10", "a key was passed on after keypad_stop returned")
        self.delivered.append(event)
        if event == LOCK_KEY:
            self.board.invoke("keypad_stop")
            self.stopped = True
        self.board.sleep(50)

    def start(self) -> "Keypad":
        self.stopped = False
        expect_equal(self.board.call("keypad_start"), 0, "the result of keypad_start")
        return self

    def expect_all_delivered(self) -> None:
        self.board.sleep(55 * MS)
        expect_equal(self.delivered, self.pressed, "the list of events passed on")


@check("A6")
def delivers_keys_then_rests(board: Board) -> None:
    keypad = board.model(Keypad).start()
    for events in ([1], [2, 3, 4], range(5, 25)):
        keypad.press(*events)
        keypad.expect_all_delivered()
    transfers = board.model(I2c).transfers
    board.sleep(500 * MS)
    expect_equal(board.model(I2c).transfers - transfers, 0, "the number of transfers while idle")


@check("D7")
def delivers_keys_from_before_start(board: Board) -> None:
    board.model(Keypad).press(7, 8)
    board.model(Keypad).start().expect_all_delivered()


@stress("D7")
def key_during_service_is_not_missed(board: Board) -> None:
    keypad = board.model(Keypad).start()
    board.sleep(MS)
    keypad.press(1)
    with board.anywhere(lambda: keypad.press(2), "second key", most=30):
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
    board.sleep(board.choose(range(0, 720, 60), "stopped after us:"))
    board.call("keypad_stop")
    keypad.stopped = True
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
