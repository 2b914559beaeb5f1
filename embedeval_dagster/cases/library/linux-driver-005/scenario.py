import struct

from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.devices import REGISTERS, Device
from embedeval_dagster.grading.sdk.linux.dma import DmaMapping
from embedeval_dagster.grading.sdk.linux.files import File, Files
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

BUSY, DONE, OVERRUN = 1, 2, 4


class Sampler(Peripheral):
    base, registers, eager = REGISTERS, {"ADDR": 0, "LEN": 4, "CMD": 8, "STATUS": 12}, True
    captures, aborting = 0, False

    def setup(self) -> None:
        self.board.model(Irq).asserted = lambda: self.reg["STATUS"] & DONE

    def write(self, name: str, value: int) -> None:
        status = self.reg["STATUS"]
        self.reg[name] = status & ~(value & ~BUSY) if name == "STATUS" else value
        if name == "CMD" and value == 1 and not status & BUSY:
            self.reg["STATUS"] |= BUSY
            self.captures += 1
        elif name == "CMD" and value == 2 and status & BUSY and not self.aborting:
            self.aborting = True
            self.board.clock.after(180, lambda: self.finish(0xEE, DONE))

    def finish(self, fill: int, flags: int) -> None:
        address = self.board.model(DmaMapping).cpu_address(self.reg["ADDR"], self.reg["LEN"])
        self.board.cache.dma_write(address, bytes([fill]) * self.reg["LEN"])
        self.reg["STATUS"] = self.reg["STATUS"] & ~BUSY | flags
        self.aborting = False

    @property
    def waiting(self) -> bool:
        return bool(self.reg["STATUS"] & BUSY) and not self.aborting

    def trigger_first(self) -> None:
        if self.waiting and self.captures == 1:
            self.finish(ord("a"), DONE)

    def serve(self, data: bytes, flags: int = DONE) -> None:
        """The trigger, for the capture that must be running by now."""
        self.board.sleep(3 * MS)
        expect(self.waiting, f"the engine is not capturing, though {len(data)} bytes are requested")
        expect_equal(self.reg["LEN"], len(data), "the length of the capture whose turn it is")
        self.finish(data[0], flags)


def start(board: Board, *lengths: int) -> tuple[Sampler, list[File]]:
    """A file for each length, with its request made."""
    board.model(Device).bind("acme,sampler")
    files = [board.model(Files).open("sampler") for _ in lengths]
    for file, length in zip(files, lengths, strict=True):
        expect_equal(request(file, length), 4, "the result of a request")
    return board.model(Sampler), files


def request(file: File, length: int) -> int:
    return file.write(struct.pack("<I", length))


def gives(file: File, outcome: bytes | int) -> None:
    expect_equal(file.read(2000), outcome, "the outcome of a request")


@check("A3")
def captures_in_order(board: Board) -> None:
    sampler, (first, second, third) = start(board, 50, 1024, 1)
    for data in (b"a" * 50, b"b" * 1024, b"c"):
        sampler.serve(data)
    gives(third, b"c")
    expect_equal(request(first, 8), errors.EBUSY, "a second request's result")
    expect_equal(first.read(20), b"a" * 20, "a read of 20 bytes")
    gives(first, errors.EINVAL)
    expect_equal([request(first, n) for n in (0, 1025, 60)], [errors.EINVAL] * 2 + [4], "requests")
    sampler.serve(b"d" * 60)
    gives(second, b"b" * 1024)
    gives(first, b"d" * 60)


@stress("E1")
def reports_an_overrun(board: Board) -> None:
    sampler, (first, second) = start(board, 50, 60)
    sampler.serve(b"a" * 50, DONE | OVERRUN)
    sampler.serve(b"b" * 60)
    gives(first, errors.EIO)
    gives(second, b"b" * 60)


@stress("C6")
def each_capture_has_its_own_timeout(board: Board) -> None:
    sampler, (first, second) = start(board, 50, 60)
    gives(first, errors.ETIMEDOUT)
    expect(95 * MS < board.now < 115 * MS, f"it timed out after {board.now / MS:g} ms")
    request(first, 70)
    for file, data in [(second, b"b" * 60), (first, b"c" * 70)]:
        board.sleep(85 * MS)
        sampler.serve(data)
        gives(file, data)


@stress("D7")
def a_trigger_races_with_the_timeout(board: Board) -> None:
    sampler, (first, second) = start(board, 50, 60)
    board.sleep(95 * MS)
    with board.anywhere(sampler.trigger_first, "the trigger", most=40):
        board.wait(lambda: not sampler.waiting or sampler.captures > 1, 20 * MS)
    board.sleep(5 * MS)
    sampler.serve(b"b" * 60)
    outcome = first.read(50)
    expect(outcome in (b"a" * 50, errors.ETIMEDOUT), f"the first request gave {outcome!r}")
    gives(second, b"b" * 60)


@stress("F8")
def a_signal_leaves_the_request(board: Board) -> None:
    (sampler, (file,)), tasks = start(board, 50), board.model(Mutexes)
    board.clock.after(5 * MS, lambda: setattr(tasks, "signalled", True))
    expect(file.read(50) in (errors.ERESTARTSYS, errors.EINTR), "a signal did not end the read")
    tasks.signalled = False
    sampler.serve(b"a" * 50)
    gives(file, b"a" * 50)


@stress("A5")
def closing_withdraws_the_request(board: Board) -> None:
    sampler, (first, second, third) = start(board, 50, 60, 70)
    board.sleep(3 * MS)
    second.close()
    with board.anywhere(sampler.trigger_first, "the trigger", most=16):
        first.close()
    sampler.serve(b"c" * 70)
    gives(third, b"c" * 70)
    board.sleep(110 * MS)


@stress("D10")
def closing_during_an_abort(board: Board) -> None:
    sampler, (first, second) = start(board, 50, 60)
    board.sleep(3 * MS)
    if board.choose([False, True], "after a timeout:"):
        board.wait(lambda: sampler.aborting, 115 * MS)
    first.close()
    second.close()
    late = board.model(Files).open("sampler")
    request(late, 70)
    sampler.serve(b"c" * 70)
    gives(late, b"c" * 70)


@stress("E2")
def survives_each_failure(board: Board) -> None:
    sampler, (first,) = start(board, 50)
    sampler.serve(b"a" * 50)
    gives(first, b"a" * 50)
    with board.each_failure():
        accepted = request(first, 60) == 4
        board.sleep(3 * MS)
    if sampler.waiting:
        sampler.serve(b"b" * 60)
        gives(first, b"b" * 60)
    elif accepted:
        expect(isinstance(first.read(60), int), "a capture that never ran gave data")
    board.sleep(MS)
    with board.ledger.balanced():
        file = board.model(Files).open("sampler")
        request(file, 70)
        sampler.serve(b"c" * 70)
        file.close()
        board.sleep(3 * MS)


@stress("D2")
def requests_race(board: Board) -> None:
    sampler, _ = start(board)
    one, other = (board.model(Files).open("sampler") for _ in range(2))
    board.race(lambda: request(one, 40), lambda: request(other, 40), most=6)
    sampler.serve(b"a" * 40)
    sampler.serve(b"b" * 40)
    expect_equal({one.read(40), other.read(40)}, {b"a" * 40, b"b" * 40}, "what two files got")
