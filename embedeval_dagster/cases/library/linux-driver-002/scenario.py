import random
import struct

from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.devices import REGISTERS, Device
from embedeval_dagster.grading.sdk.linux.files import NONBLOCK, File, Files
from embedeval_dagster.grading.sdk.linux.irq import Irq
from embedeval_dagster.grading.sdk.linux.locking import Mutexes
from embedeval_dagster.grading.sdk.linux.user_memory import UserMemory
from embedeval_dagster.scenario import (
    MS,
    Board,
    Peripheral,
    check,
    expect,
    expect_equal,
    stress,
)

GAP, ALARM, DEPTH = 1 << 31, 1 << 30, 16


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


def numbered(kinds: str) -> list[int]:
    """Records that count from 1. An "A" is an alarm."""
    return [number | ALARM * (kind == "A") for number, kind in enumerate(kinds, 1)]


def kept(arrived: list[int]) -> list[int]:
    return sorted(sorted(arrived)[-DEPTH:], key=arrived.index)


def delivered(words: list[int], arrived: list[int]) -> list[int]:
    """The records among the words, which must account for all that arrived."""
    position, stream = 0, " ".join(f"{word:#x}" for word in words)
    for word in words:
        right = word > GAP or arrived[position : position + 1] == [word]
        expect(right, f"{word:#x} is read in place of record {position + 1}, in {stream}")
        position += word - GAP if word & GAP else 1
    expect_equal(position, len(arrived), f"the number of records that {stream} accounts for")
    return [word for word in words if not word & GAP]


@check("F8")
def reads_whole_records(board: Board) -> None:
    file = start(board, 11, 22, 33)
    expect_equal(file.read(3), errors.EINVAL, "a read of 3 bytes")
    expect_equal([records(file.read(11)) for _ in range(3)], [[11, 22], [33], []], "what is read")


@check("E6")
def drops_by_rank_and_marks_the_gaps(board: Board) -> None:
    arrived = numbered(board.choose(["..A..A" * 4, "A" * 18 + "..", "A" * 16 + ".A.A"], "records"))
    file, words = start(board, *arrived), []
    while file.poll(1, 0):
        words += (some := records(file.read(36)))
        expect(some and len(words) < 40, "poll() reports data that read() does not give")
    expect_equal(delivered(words, arrived), kept(arrived), "the records that were kept")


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
    arrived = numbered("." * 18)
    file = start(board, *arrived[:-1])
    with board.anywhere(lambda: board.model(Capture).arrive(18), most=12):
        words = records(file.read(8))
    board.sleep(100)
    got = delivered(words + records(file.read(200)), arrived)
    expect(set(got) >= set(kept(arrived)), f"of records 1 to 18, only {got} were kept")


@stress("D2")
def overflow_during_a_page_fault(board: Board) -> None:
    """A read waits for its page while records pour in, and then delivers all, some or nothing."""
    dice = random.Random(board.choose(range(9), "story"))
    alarms = dice.choice([0.2, 0.5, 0.85])
    arrived = numbered("".join(dice.choices("A.", [alarms, 1 - alarms], k=dice.randint(28, 36))))
    early, mapped = dice.choice([3, 16, 20]), dice.choice([0, 6, 14, 40])
    file = start(board, *arrived[:early])
    board.model(UserMemory).next_fault_takes = 4 * MS
    reader = board.spawn(lambda: file.read(40, mapped))
    for record in arrived[early:]:
        board.sleep(100)
        board.model(Capture).arrive(record)
    result = board.join(reader)[0]
    words = [] if result == errors.EFAULT and not mapped else records(result)
    got = delivered(words + records(file.read(400)), arrived)
    lost = [hex(record) for record in kept(arrived) if record not in got]
    expect(not lost, f"{', '.join(lost)} went, though other records should have been dropped first")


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
