from functools import partial

from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.devices import REGISTERS, Device
from embedeval_dagster.grading.sdk.linux.files import File, Files
from embedeval_dagster.grading.sdk.linux.irq import Irq
from embedeval_dagster.scenario import (
    MS,
    Board,
    Failure,
    Peripheral,
    check,
    expect,
    expect_equal,
    stress,
)

TONE = b"\x07\0\0\0"


class Scanner(Peripheral):
    base, registers, eager = REGISTERS, {"CODE": 0, "BEEP": 4}, True
    scanned = False

    def setup(self) -> None:
        self.board.model(Irq).asserted = lambda: self.scanned

    def read(self, name: str) -> int:
        if not self.board.ledger.holds("register mapping"):
            raise Failure("bus_error", "D10", f"{name} was accessed after the card had gone")
        self.scanned &= name != "CODE"
        return self.reg[name]

    def write(self, name: str, value: int) -> None:
        self.read("BEEP")
        self.reg[name] = value


def start(board: Board) -> File:
    board.model(Device).bind("acme,scanner")
    return board.model(Files).open("scanner")


def works(board: Board, *files: File) -> None:
    scanner = board.model(Scanner)
    readers = [board.spawn(partial(file.read, 4)) for file in files]
    board.sleep(MS)
    scanner.reg["CODE"], scanner.scanned = 0x34333231, True
    expect_equal(board.join(*readers), [b"1234"] * len(files), "what the readers got")
    expect_equal((files[0].write(TONE), scanner.reg["BEEP"]), (4, 7), "write()'s result and BEEP")


@check("F8")
def scans_and_beeps(board: Board) -> None:
    file = start(board)
    works(board, file, board.model(Files).open("scanner"))
    expect_equal((file.read(3), file.write(b"12345")), (errors.EINVAL,) * 2, "other sizes' results")


@stress("C5")
def old_files_outlive_the_card(board: Board) -> None:
    old, device = start(board), board.model(Device)
    reader = board.spawn(lambda: old.read(4))
    board.sleep(MS)
    device.unbind()
    expect_equal(device.probe(), 0, "the result of probing the next card")
    expect_equal(board.join(reader), [errors.ENODEV], "the waiting read's result")
    new = board.model(Files).open("scanner")
    works(board, new)
    expect_equal((old.read(4), old.write(TONE)), (errors.ENODEV,) * 2, "an old file's results")
    old.close()
    new.close()
    device.unbind()
    board.ledger.expect_empty()


@stress("D10")
def unbinding_races_with_a_call(board: Board) -> None:
    file = start(board)
    use = board.choose([lambda: file.write(TONE), lambda: file.read(4), lambda: 4])
    result, _ = board.race(lambda: (use(), file.close())[0], board.model(Device).unbind, most=24)
    expect(result in (4, errors.ENODEV), f"the call returned {result}")
    board.ledger.expect_empty()


@stress("E2")
def a_failed_probe_keeps_nothing(board: Board) -> None:
    board.model(Device).load("acme,scanner")
    with board.each_failure() as failure:
        result = board.model(Device).probe()
    if failure.struck:
        expect(result < 0, f"probe returned {result}")
        board.ledger.expect_empty()
