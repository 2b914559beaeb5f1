import struct

from embedeval_dagster.scenario import MS, Board, Model, check, expect, stress


def version(number: int) -> bytes:
    return struct.pack("<6I", *(number * (1000 * field + 1) for field in range(6)))


def fetch(board: Board, function: str, allowed: range) -> None:
    out = board.buffer(24)
    board.call(function, out, within=MS)
    right = out.read() in map(version, allowed)
    expect(right, f"{function}() gave {out.unpack('6I')}, which is a mixture or out of date")


class ControlLoop(Model):
    cycles = 0
    gains = range(1)

    def run(self, cycles: int = 1) -> None:
        interrupted = self.board.context
        masked, interrupted.masked = interrupted.masked, False
        for _ in range(cycles):
            self.board.interrupt(self.cycle)
        interrupted.masked = masked

    def cycle(self) -> None:
        fetch(self.board, "gains_get", self.gains)
        self.cycles += 1
        self.board.call("status_publish", version(self.cycles), within=MS)

    def retune(self, number: int) -> None:
        self.gains = range(number - 1, number + 1)
        self.board.call("gains_set", version(number), within=MS)
        self.gains = range(number, number + 1)

    def expect_status(self, cycles_meanwhile: int = 0) -> None:
        fetch(self.board, "status_get", range(self.cycles, self.cycles + cycles_meanwhile + 1))


@check("F8")
def passes_data_both_ways(board: Board) -> None:
    loop = board.model(ControlLoop)
    loop.expect_status()
    loop.run()
    for number in (1, 3, 5):
        loop.retune(number)
        loop.retune(number + 1)
        loop.run(number)
        loop.expect_status()
        loop.expect_status()


@stress("D4")
def gains_change_all_at_once(board: Board) -> None:
    seen_before = board.choose([0, 1], "cycles since the last change:")
    loop = board.model(ControlLoop)
    loop.retune(1)
    loop.run(seen_before)
    with board.anywhere(lambda: loop.run(2), "control cycles"):
        loop.retune(2)
    loop.run()


def read_status_during(board: Board, cycles: int) -> None:
    loop = board.model(ControlLoop)
    loop.run()
    with board.anywhere(lambda: loop.run(cycles), "held up"):
        loop.expect_status(cycles)
    loop.expect_status()


@stress("D1")
def notices_a_cycle_during_the_read(board: Board) -> None:
    read_status_during(board, 1)


@stress("D3")
def status_is_of_one_cycle(board: Board) -> None:
    read_status_during(board, board.choose([2, 3, 4], "control cycles:"))
