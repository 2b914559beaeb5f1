from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.devices import REGISTERS, Device
from embedeval_dagster.grading.sdk.linux.irq import Irq
from embedeval_dagster.grading.sdk.linux.supplies import CLOCK, REGULATOR, Supplies
from embedeval_dagster.grading.sdk.linux.system_sleep import SystemSleep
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
CLOCK_STARTS = ("clk_prepare_enable", "clk_prepare", "clk_enable")


class Power(Supplies):
    on_since, was_on = 0, False

    def changed(self) -> None:
        clock, supply = self.board.ledger.holds(CLOCK), self.board.ledger.holds(REGULATOR)
        if not (supply and self.was_on):
            self.on_since = self.board.now
        self.was_on = supply
        if clock and self.board.now - self.on_since < 2 * MS:
            raise Failure("power_sequence", "A1", "the clock ran without a settled supply")


class Sleep(SystemSleep):
    def devices_suspended(self) -> None:
        neighbours_are_served(self.board)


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
        self.starting = [after(5 * MS, self.glitch), after(self.start_up, lambda: self.flag(READY))]

    def flag(self, bit: int) -> None:
        self.reg["STATUS"] |= bit

    def glitch(self) -> None:
        self.flag(TAMPER)
        self.board.model(Irq).edge()

    def tamper(self) -> None:
        if self.reg["STATUS"] & READY and self.board.ledger.holds(REGULATOR):
            self.flag(TAMPER)


def neighbours_are_served(board: Board) -> None:
    irq = board.model(Irq)
    irq.edge()
    board.sleep(300)
    expect(not (irq.requested and irq.disabled), "the shared line is left disabled for everyone")
    expect(not irq.asserted(), "the shared line is left asserted")


def count(board: Board) -> int:
    text = str(board.model(Device).show("count"))
    expect(text.endswith("\n") and text[:-1].isdecimal(), f"count shows {text!r}")
    return int(text)


def events_are_counted(board: Board, before: int = 0) -> None:
    neighbours_are_served(board)
    expect_equal(count(board), before, "the count")
    board.model(Detector).tamper()
    board.sleep(MS)
    expect_equal(count(board), before + 1, "the count after one more event")


def is_disarmed(board: Board) -> None:
    board.ledger.expect_empty(CLOCK, REGULATOR)
    expect(not board.model(Detector).reg["CTRL"] & ENABLE, "the block was left enabled")
    neighbours_are_served(board)


def is_off(board: Board) -> None:
    is_disarmed(board)
    board.ledger.expect_empty()


def arm(board: Board, armed: int) -> None:
    expect_equal(board.model(Device).store("armed", f"{armed}\n"), 2, "the result of the write")
    expect_equal(board.model(Device).show("armed"), f"{armed}\n", "armed")


def is_as_shown(board: Board) -> None:
    board.sleep(MS)
    if board.model(Device).show("armed") == "1\n":
        events_are_counted(board, count(board))
    else:
        is_disarmed(board)


def sleep(board: Board, tampered: bool = True) -> int:
    board.model(Sleep).suspend()
    expect(not board.ledger.holds(CLOCK), "the clock runs while the system is suspended")
    if tampered:
        board.model(Detector).tamper()
    return board.model(Sleep).resume()


@check("F8")
def counts_and_rebinds(board: Board) -> None:
    for last_state in (0, 1):
        board.model(Device).bind("acme,tamper")
        events_are_counted(board)
        for armed in (1, 0, 0):
            arm(board, armed)
        is_disarmed(board)
        arm(board, 1)
        events_are_counted(board, before=1)
        arm(board, last_state)
        board.model(Device).unbind()
        is_off(board)


@check("B9")
def keeps_watch_while_suspended(board: Board) -> None:
    board.model(Device).bind("acme,tamper")
    expect_equal(sleep(board), 0, "the result of resuming")
    events_are_counted(board, before=1)
    arm(board, 0)
    expect_equal(sleep(board), 0, "the result of resuming")
    is_disarmed(board)


@stress("E7")
def recovers_when_the_clock_fails(board: Board) -> None:
    device = board.model(Device)
    then = board.choose(["unbind", "sleep", "0", "1"], "followed by")
    device.bind("acme,tamper")
    with board.each_failure(*CLOCK_STARTS) as failure:
        result = sleep(board)
    if not failure.struck:
        return
    if not result:
        is_as_shown(board)
    if then == "sleep":
        succeeded = sleep(board) == 0
    else:
        succeeded = then != "unbind" and device.store("armed", then) > 0
    if succeeded:
        is_as_shown(board)
    device.unbind()
    is_off(board)


@stress("E2")
def failed_arming_leaves_it_off(board: Board) -> None:
    board.model(Device).bind("acme,tamper")
    arm(board, 0)
    with board.each_failure() as failure:
        result = board.model(Device).store("armed", "1")
    expect(result > 0 or failure.struck, f"arming returned {result}")
    expect_equal(board.model(Device).show("armed"), f"{int(result > 0)}\n", "armed")
    is_as_shown(board)
    board.model(Device).unbind()
    is_off(board)


@stress("D7")
def an_event_may_come_while_suspending(board: Board) -> None:
    board.model(Device).bind("acme,tamper")
    with board.anywhere(board.model(Detector).tamper, "a tamper event", most=24):
        sleep(board, tampered=False)
    events_are_counted(board, before=1)


@stress("A1")
def copes_with_what_the_bootloader_left(board: Board) -> None:
    control, status = board.choose([(ENABLE, READY | TAMPER), (ENABLE | IRQ_ENABLE, READY)])
    board.model(Detector).reg.update(CTRL=control, STATUS=status)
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
    if failure.struck in CLOCK_STARTS and not result:
        events_are_counted(board)  # It tried again.
    elif failure.struck:
        expect(result < 0, f"probe returned {result}")
        deferred = failure.struck.endswith(("_get", "_get_irq", "_get_enable", "_get_enabled"))
        expect(result == errors.EPROBE_DEFER or not deferred, f"a deferral became {result}")
        is_off(board)


@stress("D10")
def neighbours_may_interrupt_at_any_time(board: Board) -> None:
    with board.anywhere(board.model(Irq).edge, "a neighbour's interrupt", most=40):
        board.model(Device).bind("acme,tamper")
        board.model(Device).store("armed", "0")
        board.model(Device).store("armed", "1")
        board.model(Device).unbind()
