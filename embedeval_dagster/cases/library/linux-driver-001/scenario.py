from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.devices import REGISTERS, Device
from embedeval_dagster.grading.sdk.linux.irq import Irq
from embedeval_dagster.grading.sdk.linux.supplies import CLOCK, REGULATOR, Supplies
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Failure,
    Peripheral,
    Timer,
    check,
    expect,
    expect_equal,
    stress,
)

ENABLE, IRQ_ENABLE, READY, TAMPER = 1, 2, 1, 2


class Power(Supplies):
    on_since = 0

    def changed(self) -> None:
        clock, supply = self.board.ledger.holds(CLOCK), self.board.ledger.holds(REGULATOR)
        if not clock:
            self.on_since = self.board.now
        elif not supply or self.board.now - self.on_since < 2 * MS:
            raise Failure("power_sequence", "A1", "the clock ran without a settled supply")


class Detector(Peripheral):
    base, registers, eager = REGISTERS, {"ID": 0, "CTRL": 4, "STATUS": 8}, True
    start_up = 6 * MS

    def setup(self) -> None:
        self.reg["ID"] = 0x7A3B
        self.board.model(Irq).asserted = lambda: self.reg["CTRL"] & self.reg["STATUS"] & TAMPER
        self.starting: list[Timer] = []

    def read(self, name: str) -> int:
        if not self.board.ledger.holds(CLOCK):
            raise Failure("bus_hang", "D10", f"{name} was accessed with the clock off")
        return self.reg[name]

    def write(self, name: str, value: int) -> None:
        before = self.read(name)
        self.reg[name] = before & ~(value & TAMPER) if name == "STATUS" else value
        if name == "CTRL" and (before ^ value) & ENABLE:
            self.reg["STATUS"] &= ~READY
            for timer in self.starting:
                timer.cancel()
            if value & ENABLE:
                self.start()

    def start(self) -> None:
        after = self.board.clock.after
        self.starting = [after(5 * MS, self.tamper), after(self.start_up, lambda: self.flag(READY))]

    def flag(self, bit: int) -> None:
        self.reg["STATUS"] |= bit

    def tamper(self) -> None:
        self.flag(TAMPER)


def events_are_counted(board: Board) -> None:
    board.sleep(MS)
    expect_equal(board.model(Device).show("count"), "0\n", "the count before any tamper event")
    for _ in range(2):
        board.model(Irq).edge()
        board.model(Detector).tamper()
        board.sleep(MS)
    expect_equal(board.model(Device).show("count"), "2\n", "the count after two events")


def is_off(board: Board) -> None:
    board.ledger.expect_empty()
    expect(not board.model(Detector).reg["CTRL"] & ENABLE, "the block was left enabled")


@check("F8")
def counts_and_rebinds(board: Board) -> None:
    for _ in range(2):
        board.model(Device).bind("acme,tamper")
        events_are_counted(board)
        board.model(Device).unbind()
        is_off(board)


@stress("A1")
def copes_with_what_the_bootloader_left(board: Board) -> None:
    detector = board.model(Detector)
    detector.reg.update(CTRL=ENABLE | IRQ_ENABLE, STATUS=TAMPER)
    detector.start()
    board.model(Device).bind("acme,tamper")
    events_are_counted(board)


@stress("B1")
def refuses_a_wrong_or_broken_part(board: Board) -> None:
    wanted = board.choose([errors.ENODEV, errors.ETIMEDOUT])
    board.model(Detector).start_up = 60 * SECOND
    board.model(Detector).reg["ID"] += wanted == errors.ENODEV
    board.model(Device).load("acme,tamper")
    expect_equal(board.model(Device).probe(), wanted, "the result of probe")
    is_off(board)


@stress("E2")
def unwinds_after_each_failure(board: Board) -> None:
    board.model(Device).load("acme,tamper")
    with board.each_failure() as failure:
        result = board.model(Device).probe()
    if failure.struck:
        expect(result < 0, f"probe returned {result}")
        deferred = failure.struck.endswith(("_get", "_get_irq", "_get_enable", "_get_enabled"))
        expect(result == errors.EPROBE_DEFER or not deferred, f"a deferral became {result}")
        is_off(board)


@stress("D10")
def neighbours_may_interrupt_at_any_time(board: Board) -> None:
    with board.anywhere(board.model(Irq).edge, "a neighbour's interrupt", most=70):
        board.model(Device).bind("acme,tamper")
        board.model(Device).unbind()
