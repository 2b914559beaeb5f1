import struct

from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.devices import REGISTERS, Device
from embedeval_dagster.grading.sdk.linux.files import NONBLOCK, File, Files
from embedeval_dagster.grading.sdk.linux.irq import Irq
from embedeval_dagster.grading.sdk.linux.locking import Mutexes
from embedeval_dagster.scenario import (
    MS,
    Board,
    Peripheral,
    check,
    expect,
    expect_equal,
    stress,
)


class Capture(Peripheral):
    base, registers, eager = REGISTERS, {"LEVEL": 0, "DATA": 4}, True

    def setup(self) -> None:
        self.fifo: list[int] = []
        self.board.model(Irq).asserted = lambda: self.fifo

    def read(self, name: str) -> int:
        return len(self.fifo) if name == "LEVEL" or not self.fifo else self.fifo.pop(0)

    def arrive(self, *records: int) -> None:
        for record in records:
            self.fifo = [*self.fifo, record][:4]
            self.board.take_interrupts()


def start(board: Board, *records: int, flags: int = NONBLOCK) -> File:
    board.model(Device).bind("acme,capture")
    file = board.model(Files).open("capture", flags)
    for record in records:
        board.model(Capture).arrive(record)
        board.sleep(100)
    return file


def records(result: bytes | int) -> list[int]:
    if isinstance(result, int):
        expect_equal(result, errors.EAGAIN, "the result of read()")
        return []
    expect(result and len(result) % 4 == 0, f"read() returned {len(result)} bytes")
    return [record for (record,) in struct.iter_unpack("<I", result)]


@check("F8")
def reads_whole_records(board: Board) -> None:
    file = start(board, 11, 22, 33)
    expect_equal(file.read(3), errors.EINVAL, "a read of 3 bytes")
    expect_equal([records(file.read(11)) for _ in range(3)], [[11, 22], [33], []], "what is read")


@check("E6")
def keeps_the_newest(board: Board) -> None:
    expect_equal(records(start(board, *range(1, 20)).read(200)), [*range(4, 20)], "what is read")


@check("F3")
def polls_and_is_interrupted(board: Board) -> None:
    file = start(board, flags=0)
    expect_equal(file.poll(1, MS), 0, "poll() on an empty queue")
    board.clock.after(MS, lambda: board.model(Capture).arrive(7))
    expect_equal(file.poll(1, 5 * MS), 1, "poll() as a record arrives")
    file.read(4)
    board.clock.after(MS, lambda: setattr(board.model(Mutexes), "signalled", True))
    expect(file.read(4) in (errors.ERESTARTSYS, errors.EINTR), "a signal did not end the read")


@stress("E5")
def a_bad_buffer_loses_nothing(board: Board) -> None:
    file = start(board, 1, 2, 3, 4)
    expect_equal(file.read(16, mapped=2), errors.EFAULT, "a read into 2 writable bytes")
    expect_equal(records(file.read(16, mapped=10)), [1, 2], "a read into 10 writable bytes")
    expect_equal(records(file.read(16)), [3, 4], "what is left")


@stress("E6")
def overflow_during_a_read(board: Board) -> None:
    file = start(board, *range(1, 17))
    with board.anywhere(lambda: board.model(Capture).arrive(17), most=36):
        got = records(file.read(4))
    board.sleep(100)
    got += records(file.read(200))
    expect(got in ([*range(1, 18)], [*range(2, 18)]), f"records 1 to 17 were read as {got}")


@stress("D7")
def two_readers_share_the_records(board: Board) -> None:
    files = [start(board, 1, flags=0), board.model(Files).open("capture")]
    board.clock.after(5 * MS, lambda: board.model(Capture).arrive(2))
    got = board.race(lambda: files[0].read(8), lambda: files[1].read(8), most=16)
    expect_equal(sorted(map(records, got)), [[1], [2]], "what two blocking readers got")


@stress("D6")
def a_waiting_reader_holds_nobody_up(board: Board) -> None:
    waiting = start(board, flags=0)
    reader = board.spawn(lambda: waiting.read(4))
    board.sleep(MS)
    expect_equal(board.model(Files).open("capture", NONBLOCK).read(4), errors.EAGAIN, "the read")
    board.model(Capture).arrive(9)
    expect_equal(records(board.join(reader)[0]), [9], "what the waiting reader got")
