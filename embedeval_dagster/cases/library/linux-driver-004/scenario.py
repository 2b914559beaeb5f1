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


class Door(I2cChip):
    is_open, failing, reads = False, False, 0

    def read(self, register: int) -> int:
        self.reads += 1
        return errors.EREMOTEIO if self.failing else 0xA0 | self.is_open

    def move(self) -> None:
        self.is_open = not self.is_open
        self.board.model(Irq).edge()

    def shows(self, state: str, when: str) -> None:
        expect_equal(self.board.model(Device).show("state"), f"{state}\n", f"the state {when}")

    def until_next_transfer(self) -> None:
        reads = self.reads
        expect(self.board.wait(lambda: self.reads > reads, 60 * MS), "the driver never reads")


def start(board: Board) -> Door:
    board.model(Device).bind("acme,door")
    board.sleep(30 * MS)
    return board.model(Door)


@check("F8")
def follows_the_door(board: Board) -> None:
    door = start(board)
    door.shows("closed", "after probe")
    door.move()
    board.sleep(30 * MS)
    door.shows("open", "30 ms after opening")
    reads = door.reads
    board.sleep(300 * MS)
    expect_equal(door.reads, reads, "the number of transfers, with nothing changing,")


@check("B8")
def waits_out_the_bounce(board: Board) -> None:
    door = start(board)
    for _ in range(5):
        door.move()
        board.sleep(15 * MS)
        door.shows("closed", "while the contact bounces")
    board.sleep(15 * MS)
    door.shows("open", "once it has settled")


@stress("D7")
def a_change_during_the_transfer_voids_it(board: Board) -> None:
    door = start(board)
    door.move()
    door.until_next_transfer()
    door.move()
    for _ in range(15):
        board.sleep(2 * MS)
        door.shows("closed", "after a reading that a change overtook")


@stress("E7")
def retries_without_delaying_a_change(board: Board) -> None:
    door = start(board)
    door.failing = True
    door.move()
    board.sleep(100 * MS)
    door.shows("closed", "while the bus fails")
    door.failing = False
    board.sleep(55 * MS)
    door.shows("open", "once the bus works")
    door.failing = True
    door.move()
    door.until_next_transfer()
    door.failing = False
    with board.anywhere(lambda: (door.move(), door.move()), "a bounce", by=MS, most=20):
        board.sleep(MS)
    board.sleep(30 * MS)
    door.shows("closed", "30 ms after a change that followed a failed transfer")


@stress("D10")
def stops_when_unbound(board: Board) -> None:
    door = start(board)
    door.failing = True
    door.move()
    if board.choose([False, True], "during a transfer:"):
        door.until_next_transfer()
    with board.anywhere(door.move, most=15):
        board.model(Device).unbind()
    reads = door.reads
    board.sleep(200 * MS)
    expect_equal(door.reads, reads, "the number of transfers, after unbinding,")
    board.ledger.expect_empty()
