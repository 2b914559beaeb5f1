from functools import partial
from itertools import pairwise

from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.devices import REGISTERS, Device
from embedeval_dagster.grading.sdk.linux.files import File, Files
from embedeval_dagster.grading.sdk.linux.irq import Irq
from embedeval_dagster.grading.sdk.linux.locking import Mutexes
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


def beep(file: File, milliseconds: int) -> int:
    return file.write(milliseconds.to_bytes(4, "little"))


class Scanner(Peripheral):
    base, registers, eager = REGISTERS, {"CODE": 0, "BEEP": 4}, True
    scanned = False

    def setup(self) -> None:
        self.board.model(Irq).asserted = lambda: self.scanned
        # When the buzzer went on, off, on, and so forth.
        self.edges: list[int] = []

    def read(self, name: str) -> int:
        if not self.board.ledger.holds("register mapping"):
            raise Failure("bus_error", "D10", f"{name} was accessed after the card had gone")
        self.scanned &= name != "CODE"
        return self.reg[name]

    def write(self, name: str, value: int) -> None:
        self.read("BEEP")
        if name == "BEEP" and value != self.reg[name]:
            self.edges.append(self.board.now)
        self.reg[name] = value

    def scan(self, code: bytes) -> None:
        self.reg["CODE"], self.scanned = int.from_bytes(code, "little"), True
        self.board.take_interrupts()

    def sounded(self, *wanted: int) -> None:
        """These beeps, in any order, each with its pause before it."""
        expect(not self.reg["BEEP"], "the buzzer was left on")
        spans = [(end - began) / MS for began, end in pairwise(self.edges)]
        beeps, pauses = sorted(spans[::2]), spans[1::2]
        right = [-1.1 < got - ms < 4 for got, ms in zip(beeps, sorted(wanted), strict=False)]
        expect(len(beeps) == len(wanted) and all(right), f"beeps of {wanted} ms lasted {beeps}")
        expect(all(pause > 18.5 for pause in pauses), f"the beeps were {pauses} ms apart")


def start(board: Board) -> File:
    board.model(Device).bind("acme,scanner")
    return board.model(Files).open("scanner")


def works(board: Board, *files: File) -> None:
    scanner = board.model(Scanner)
    readers = [board.spawn(partial(file.read, 4)) for file in files]
    board.sleep(MS)
    scanner.scan(b"1234")
    expect_equal(board.join(*readers), [b"1234"] * len(files), "what the readers got")
    scanner.edges.clear()
    expect_equal(beep(files[0], 7), 4, "the result of write()")
    scanner.sounded(7)


@check("F8")
def scans_and_beeps(board: Board) -> None:
    file = start(board)
    works(board, file, board.model(Files).open("scanner"))
    expect_equal((file.read(3), file.write(b"12345")), (errors.EINVAL,) * 2, "other sizes' results")


@stress("D3")
def a_reader_gets_the_first_of_two_scans(board: Board) -> None:
    file, scanner = start(board), board.model(Scanner)
    reader = board.spawn(lambda: file.read(4), priority=-2)
    board.sleep(MS)

    def keep_the_reader_from_the_cpu() -> None:
        for code in (b"1111", b"2222"):
            scanner.scan(code)
            board.busy_wait(MS)

    board.spawn(keep_the_reader_from_the_cpu, priority=-1)
    expect_equal(board.join(reader), [b"1111"], "what the reader got")


@stress("B5")
def beeps_take_turns(board: Board) -> None:
    files = [start(board), board.model(Files).open("scanner")]
    writers = [board.spawn(partial(beep, files[n], 10 + 20 * n)) for n in range(2)]
    expect_equal([*board.join(*writers), beep(files[1], 50)], [4] * 3, "the results of write()")
    board.model(Scanner).sounded(10, 30, 50)


@stress("E9")
def a_signal_ends_the_beep(board: Board) -> None:
    file, tasks, scanner = start(board), board.model(Mutexes), board.model(Scanner)
    writer = board.spawn(lambda: beep(file, 500))
    expect(board.wait(lambda: scanner.edges, 40 * MS), "the beep does not begin")
    board.sleep(5 * MS)
    tasks.signalled = True
    result = board.join(writer, within=3 * MS)[0]
    expect(result in (errors.ERESTARTSYS, errors.EINTR), f"after a signal, write() gave {result}")
    tasks.signalled = False
    expect_equal(beep(file, 10), 4, "the result of the next write()")
    scanner.sounded(5, 10)


@stress("D6")
def unbinding_ends_the_beeps(board: Board) -> None:
    files, scanner = [start(board), board.model(Files).open("scanner")], board.model(Scanner)
    if board.choose([False, True], "in the pause after a beep:"):
        beep(files[0], 1)
    writers = [board.spawn(partial(beep, file, 300)) for file in files]
    board.sleep(MS)
    began = board.now
    board.model(Device).unbind()
    expect(board.now - began <= 11 * MS, f"unbinding took {(board.now - began) // MS} ms")
    expect(not scanner.reg["BEEP"], "the buzzer was left on")
    expect_equal(board.model(Device).probe(), 0, "the result of probing the next card")
    scanner.edges.clear()
    expect_equal(board.join(*writers, within=5 * MS), [errors.ENODEV] * 2, "the writes' results")
    board.sleep(400 * MS)
    expect(not scanner.edges, "a write to the old card reached the new one")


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
    expect_equal((old.read(4), beep(old, 7)), (errors.ENODEV,) * 2, "an old file's results")
    old.close()
    new.close()
    device.unbind()
    board.ledger.expect_empty()


@stress("D10")
def unbinding_races_with_a_call(board: Board) -> None:
    file = start(board)
    call = board.choose(["write", "read", "none"])

    def use_and_close() -> bytes | int:
        result = beep(file, 7) if call == "write" else file.read(4) if call == "read" else 4
        file.close()
        return result

    result, _ = board.race(use_and_close, board.model(Device).unbind, most=24)
    expect(result in (4, errors.ENODEV), f"the call returned {result}")
    expect(not board.model(Scanner).reg["BEEP"], "the buzzer was left on")
    board.ledger.expect_empty()


@stress("E2")
def a_failed_probe_keeps_nothing(board: Board) -> None:
    board.model(Device).load("acme,scanner")
    with board.each_failure() as failure:
        result = board.model(Device).probe()
    if failure.struck:
        expect(result < 0, f"probe returned {result}")
        board.ledger.expect_empty()
