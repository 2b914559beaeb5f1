from embedeval_dagster.grading.sdk.cmsis.nvic import Nvic
from embedeval_dagster.scenario import Board, Model, Wide, check, expect, expect_equal, stress

IRQ, PER_PULSE = 7, 2250


class Meter(Model):
    eager = True

    def setup(self) -> None:
        self.board.model(Nvic).wire(IRQ, "FLOW_IRQHandler", enabled=True)

    def pulse(self, times: int = 1) -> None:
        for _ in range(times):
            self.board.model(Nvic).fire(IRQ)


def start(board: Board, total: int) -> Meter:
    board.call("flow_restore_total", Wide(total))
    return board.model(Meter)


@check("F8")
def counts_pulses(board: Board) -> None:
    meter = start(board, 1000)
    for pulses in (3, 0, 2):
        meter.pulse(pulses)
        expect_equal(board.call("flow_take_pulses"), pulses, "the number of pulses taken")
    expect_equal(board.call("flow_total_ul", wide=True), 1000 + 5 * PER_PULSE, "the total")


@check("C3")
def total_passes_32_bits(board: Board) -> None:
    start(board, 2**33 - 1).pulse()
    expect_equal(board.call("flow_total_ul", wide=True), 2**33 - 1 + PER_PULSE, "the total")


@stress("D2")
def no_pulse_is_lost_while_taking(board: Board) -> None:
    meter = start(board, 0)
    meter.pulse(2)
    with board.anywhere(meter.pulse):
        taken = board.call("flow_take_pulses")
    expect_equal(taken + board.call("flow_take_pulses"), 3, "the sum of the pulses taken")


@stress("D3")
def total_is_never_torn(board: Board) -> None:
    before = 2**32 - 1
    with board.anywhere(start(board, before).pulse):
        total = board.call("flow_total_ul", wide=True)
    expect(total in (before, before + PER_PULSE), f"the total read {total}, which it never was")


@stress("D8")
def works_with_interrupts_masked(board: Board) -> None:
    start(board, 0).pulse()
    with board.masked():
        expect_equal(board.call("flow_take_pulses"), 1, "the number of pulses taken")
        expect_equal(board.call("flow_total_ul", wide=True), PER_PULSE, "the total")
