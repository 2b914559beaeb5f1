from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.devices import REGISTERS, Device
from embedeval_dagster.grading.sdk.linux.dma import DmaMapping
from embedeval_dagster.grading.sdk.linux.files import File, Files
from embedeval_dagster.grading.sdk.linux.irq import Irq
from embedeval_dagster.grading.sdk.linux.locking import Mutexes
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Peripheral,
    Timer,
    check,
    expect,
    expect_equal,
    stress,
)

BUSY, DONE, OVERRUN, NEVER = 1, 2, 4, 60 * SECOND


class Sampler(Peripheral):
    base, registers, eager = REGISTERS, {"ADDR": 0, "LEN": 4, "CMD": 8, "STATUS": 12}, True
    trigger_after, ending, captures = 2 * MS, DONE, 0
    running: Timer

    def setup(self) -> None:
        self.board.model(Irq).asserted = lambda: self.reg["STATUS"] & DONE

    def write(self, name: str, value: int) -> None:
        status, after = self.reg["STATUS"], self.board.clock.after
        self.reg[name] = status & ~(value & ~BUSY) if name == "STATUS" else value
        if name == "CMD" and value == 1 and not status & BUSY:
            self.reg["STATUS"] |= BUSY
            self.captures += 1
            self.running = after(
                self.trigger_after, lambda: self.finish(self.captures, self.ending)
            )
        elif name == "CMD" and value == 2 and status & BUSY:
            self.running.cancel()
            self.running = after(180, lambda: self.finish(0xEE, DONE))

    def finish(self, fill: int, flags: int) -> None:
        address = self.board.model(DmaMapping).cpu_address(self.reg["ADDR"], self.reg["LEN"])
        self.board.cache.dma_write(address, bytes([fill]) * self.reg["LEN"])
        self.reg["STATUS"] = self.reg["STATUS"] & ~BUSY | flags


def start(board: Board) -> tuple[File, Sampler]:
    board.model(Device).bind("acme,sampler")
    return board.model(Files).open("sampler"), board.model(Sampler)


def captures(file: File, sampler: Sampler, size: int = 50) -> None:
    sampler.trigger_after, sampler.ending = 2 * MS, DONE
    wanted = bytes([sampler.captures + 1]) * min(size, 1024)
    expect_equal(file.read(size), wanted, f"a read of {size} bytes")


@check("A3")
def reads_fresh_data(board: Board) -> None:
    file, sampler = start(board)
    with board.ledger.balanced():
        for size in (50, 1, 5000):
            captures(file, sampler, size)


@stress("E1")
def reports_an_overrun(board: Board) -> None:
    file, sampler = start(board)
    sampler.ending = DONE | OVERRUN
    expect_equal(file.read(50), errors.EIO, "a read that overran")
    captures(file, sampler)


@stress("C6")
def recovers_from_a_timeout(board: Board) -> None:
    file, sampler = start(board)
    sampler.trigger_after = NEVER
    with board.ledger.balanced():
        expect_equal(file.read(50), errors.ETIMEDOUT, "a read without a trigger")
        captures(file, sampler)


@stress("A5")
def recovers_from_a_signal(board: Board) -> None:
    file, sampler = start(board)
    sampler.trigger_after, tasks = NEVER, board.model(Mutexes)
    board.clock.after(5 * MS, lambda: setattr(tasks, "signalled", True))
    expect(file.read(50) in (errors.ERESTARTSYS, errors.EINTR), "a signal did not end the read")
    expect(board.now < 20 * MS, f"a signal at 5 ms ended the read at {board.now / MS:g} ms")
    tasks.signalled = False
    captures(file, sampler)


@stress("E2")
def survives_each_failure(board: Board) -> None:
    file, sampler = start(board)
    with board.ledger.balanced(), board.each_failure():
        expect(isinstance(file.read(50, mapped=0), int), "a read into a bad buffer succeeded")
    captures(file, sampler)


@stress("D2")
def readers_take_turns(board: Board) -> None:
    files = [start(board)[0], board.model(Files).open("sampler")]
    got = board.race(lambda: files[0].read(40), lambda: files[1].read(40), most=12)
    expect_equal(set(got), {b"\x01" * 40, b"\x02" * 40}, "what two readers got")
