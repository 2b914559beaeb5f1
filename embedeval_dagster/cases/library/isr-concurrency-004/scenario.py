import struct
from collections.abc import Callable
from itertools import accumulate

from embedeval_dagster.scenario import MS, Board, Model, check, expect, expect_equal, stress

CAPACITY = 8


def record(number: int) -> bytes:
    return struct.pack("<5I", *(number + (field << 24) for field in range(5)))


class Trace(Model):
    """Calls the queue, and keeps account of what went in and came out."""

    def setup(self) -> None:
        self.accepted: list[int] = []
        self.received: list[int] = []
        self.dropped: list[int] = []
        self.gaps: list[int] = []
        self.offered = 0
        # By record: the drops made before its write began, and the writes begun before it ended.
        self.dropped_at_start: dict[int, int] = {}
        self.offered_at_end: dict[int, int] = {}

    def write(self) -> bool:
        number = self.offered = self.offered + 1
        self.dropped_at_start[number] = len(self.dropped)
        accepted = bool(self.board.call("trace_write", record(number), within=MS) & 1)
        (self.accepted if accepted else self.dropped).append(number)
        self.offered_at_end[number] = self.offered
        return accepted

    def read(self) -> bool:
        out, gap = self.board.buffer(20), self.board.buffer(4)
        if not self.board.call("trace_read", out, gap, within=MS) & 1:
            return False
        number = out.value()
        whole = 0 < number <= self.offered and out.read() == record(number)
        expect(whole, f"the record {out.read().hex(' ', 4)} was read, but never written")
        self.received.append(number)
        self.gaps.append(gap.value())
        return True

    def fill(self, count: int) -> "Trace":
        for _ in range(count):
            expect(self.write(), "a record was dropped though the queue was not full")
        return self

    def drain(self) -> None:
        for _ in range(CAPACITY + 1):
            if not self.read():
                return

    def settle(self) -> None:
        self.drain()
        if self.dropped:
            self.fill(1).read()
        expect_equal(sorted(self.received), sorted(self.accepted), "the list of records read")
        for number, shown in zip(self.received, accumulate(self.gaps), strict=True):
            least = self.dropped_at_start[number]
            most = sum(drop <= self.offered_at_end[number] for drop in self.dropped)
            detail = f"the gaps up to record {number} add up to {shown}"
            expect(shown >= least, f"{detail}, but {least} drops were made before its write began")
            expect(shown <= most, f"{detail}, but only {most} drops can have come before it")

    def preempt(self, handler: Callable[[], object]) -> Callable[[], None]:
        def interrupt() -> None:
            expect(not self.board.context.masked, "interrupts were masked")
            self.board.interrupt(handler, urgency=2)

        return interrupt


@check("E6")
def keeps_order_and_counts_drops(board: Board) -> None:
    trace = board.model(Trace)
    for count in (1, 4, CAPACITY):
        trace.fill(count).settle()
    expect(not trace.fill(CAPACITY).write(), "a record was accepted by a full queue")
    trace.settle()
    expect_equal(trace.received, trace.accepted, "the order of the records")


@check("B2")
def runs_for_many_laps(board: Board) -> None:
    trace = board.model(Trace).fill(CAPACITY - 1)
    for _ in range(270):
        trace.fill(1).read()
    trace.settle()
    expect(trace.received == trace.accepted, "records came out in the wrong order")


@stress("D2")
def writers_interrupt_each_other(board: Board) -> None:
    held = board.choose([0, CAPACITY - 1, CAPACITY], "records held:")
    trace = board.model(Trace).fill(held)
    with board.anywhere(trace.preempt(trace.write)):
        trace.write()
    expect_equal(len(trace.accepted), min(held + 2, CAPACITY), "the number of records accepted")
    trace.settle()


@stress("D2")
def gap_keeps_its_place(board: Board) -> None:
    room, traffic = board.choose([(2, "w"), (1, "w"), (1, "wwrw"), (0, "rw")], "room, traffic:")
    trace = board.model(Trace).fill(CAPACITY)
    trace.write()
    for _ in range(room):
        trace.read()
    steps = [trace.write if step == "w" else trace.read for step in traffic]
    with board.anywhere(trace.preempt(lambda: [step() for step in steps]), most=32):
        trace.write()
    trace.settle()


@stress("D4")
def reader_interrupts_writer(board: Board) -> None:
    trace = board.model(Trace).fill(1)
    with board.anywhere(trace.preempt(trace.drain)):
        trace.fill(1)
    trace.settle()


@stress("D7")
def queue_moves_on_under_a_writer(board: Board) -> None:
    others = board.choose([1, CAPACITY], "writes in between:")
    trace = board.model(Trace)

    def traffic() -> None:
        for _ in range(others):
            trace.write()
            trace.drain()

    with board.anywhere(trace.preempt(traffic)):
        trace.fill(1)
    trace.settle()
    trace.fill(2).settle()


@stress("D3")
def writer_interrupts_reader(board: Board) -> None:
    trace = board.model(Trace).fill(CAPACITY)
    with board.anywhere(trace.preempt(trace.write)):
        board.interrupt(trace.read, urgency=1)
    trace.settle()
