import random

from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.devices import Device
from embedeval_dagster.grading.sdk.linux.i2c import I2cChip
from embedeval_dagster.grading.sdk.linux.irq import Irq
from embedeval_dagster.scenario import (
    MS,
    Board,
    check,
    expect,
    expect_equal,
    stress,
)

CHANGED, NAMES = 2, ("closed\n", "open\n")
WORKS, LOSES_THE_COMMAND, LOSES_THE_REPLY = range(3)


class Door(I2cChip):
    eager = True
    changed, bus, reads, failed_at = False, WORKS, 0, -100 * MS

    def setup(self) -> None:
        self.board.model(Irq).asserted = lambda: self.changed
        # When the contact took each of its positions. The even ones are closed.
        self.moves = [-100 * MS]
        self.shown, self.shown_position = "unknown\n", -1

    def read(self, register: int) -> int:
        pause = (self.board.now - self.failed_at) / MS
        expect(pause > 48, f"a transfer began {pause:.1f} ms after one that failed")
        self.reads += 1
        value = CHANGED * self.changed | (len(self.moves) - 1) % 2
        self.changed &= self.bus == LOSES_THE_COMMAND
        if self.bus == WORKS:
            return value
        self.failed_at = self.board.now
        return errors.EREMOTEIO

    def move(self) -> None:
        self.moves.append(self.board.now)
        self.changed = True

    def watch(self, duration: int) -> None:
        """Let time pass. Each new state must be a later position, and one held for long enough."""
        for step in range(0, duration, 8 * MS):
            self.board.sleep(min(8 * MS, duration - step))
            state = self.board.model(Device).show("state")
            if state != self.shown:
                ends = [*self.moves[1:], self.board.now]
                held = [
                    position
                    for position in range(self.shown_position + 1, len(self.moves))
                    if NAMES[position % 2] == state
                    and ends[position] - self.moves[position] > 18 * MS
                ]
                expect(held, f"state became {state!r}, which the contact has not held for 20 ms")
                self.shown, self.shown_position = str(state), held[0]

    def settles(self, within: int) -> None:
        self.watch(within)
        expect_equal(self.shown, NAMES[(len(self.moves) - 1) % 2], f"state after {within // MS} ms")

    def until_next_transfer(self) -> bool:
        reads = self.reads
        return self.board.wait(lambda: self.reads > reads, 30 * MS)


def start(board: Board) -> Door:
    board.model(Device).bind("acme,door")
    board.model(Door).settles(31 * MS)
    return board.model(Door)


@check("F8")
def follows_the_door(board: Board) -> None:
    door = start(board)
    door.move()
    door.settles(31 * MS)
    reads = door.reads
    board.sleep(300 * MS)
    expect_equal(door.reads, reads, "the number of transfers, with nothing changing,")


@check("B8")
def waits_out_the_bounce(board: Board) -> None:
    door = start(board)
    for held in (12, 5, 14, 15, 15):
        door.move()
        door.watch(held * MS)
    door.settles(16 * MS)


@stress("D7")
def a_change_as_the_contact_is_about_to_count(board: Board) -> None:
    door = start(board)
    door.move()
    board.sleep(17 * MS)
    with board.anywhere(door.move, "a change", most=20):
        board.sleep(10 * MS)
    door.settles(31 * MS)


@stress("E7")
def rides_out_bus_trouble(board: Board) -> None:
    dice, door = random.Random(board.choose(range(11), "story")), start(board)
    for _ in range(2):
        for _ in range(dice.randint(2, 6)):
            door.bus = dice.choice([WORKS, WORKS, LOSES_THE_COMMAND, LOSES_THE_REPLY])
            if dice.random() < 0.7:
                door.move()
            door.watch(dice.choice([1, 5, 12, 16, 45]) * MS)
        door.bus = WORKS
        door.settles(102 * MS)


@stress("B7")
def both_kinds_of_transfer_hold_off(board: Board) -> None:
    """The contact moves during or after a failing transfer, whichever that is."""
    door = start(board)
    door.move()
    board.sleep(board.choose([0, 5 * MS]))
    door.bus = board.choose([LOSES_THE_COMMAND, LOSES_THE_REPLY])
    door.until_next_transfer()
    board.sleep(board.choose([0, 10 * MS]))
    door.move()
    door.move()
    door.watch(60 * MS)
    door.bus = WORKS
    door.settles(102 * MS)


@stress("D10")
def stops_when_unbound(board: Board) -> None:
    door = start(board)
    door.bus = board.choose([WORKS, LOSES_THE_COMMAND, LOSES_THE_REPLY])
    door.move()
    board.sleep(board.choose([100, 10 * MS]))
    began = board.now
    with board.anywhere(door.move, most=4):
        board.model(Device).unbind()
    expect(board.now - began < 110 * MS, f"unbinding took {(board.now - began) // MS} ms")
    reads = door.reads
    board.sleep(200 * MS)
    expect_equal(door.reads, reads, "the number of transfers, after unbinding,")
    board.ledger.expect_empty()
