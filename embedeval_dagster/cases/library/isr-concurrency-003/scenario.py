from embedeval_dagster.grading.sdk.cmsis.nvic import Nvic
from embedeval_dagster.scenario import (
    MS,
    U64,
    Board,
    Peripheral,
    Wide,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

IRQ, WRAP, EDGE, PERIOD, SLACK = 9, 1, 2, 1 << 16, 25


class Counter(Peripheral):
    base, registers = 0x40002000, {"CR": 0, "SR": 4, "CNT": 8, "CAPTURE": 12}
    eager = True
    # The uptime at which the clock started, and at which CNT was last 0.
    started = zero = 0
    # The step that is being made, which a reading may or may not include.
    stepping = 0

    def setup(self) -> None:
        self.stamps: list[int] = []
        self.edges: list[tuple[int, int]] = []
        self.board.model(Nvic).wire(IRQ, "TIMER_IRQHandler", lambda: self.read("SR"), urgency=1)

    @property
    def uptime(self) -> int:
        return self.board.now + self.board.clock.uptime_offset

    @property
    def elapsed(self) -> int:
        return self.uptime - self.started

    def read(self, name: str) -> int:
        if self.reg["CR"]:
            wraps, self.reg["CNT"] = divmod(self.uptime - self.zero, PERIOD)
            self.zero += wraps * PERIOD
            self.reg["SR"] |= WRAP if wraps else 0
        return self.reg[name]

    def write(self, name: str, value: int) -> None:
        self.read(name)
        if name == "CR" and value and not self.reg["CR"]:
            self.started = self.uptime
        self.reg[name] = self.reg[name] & value if name == "SR" else value % PERIOD
        self.zero = self.uptime - self.reg["CNT"]

    def advance(self, duration: int) -> None:
        self.board.clock.uptime_offset += duration
        self.board.take_interrupts()

    def wait_for_next_edge(self) -> None:
        for _ in range(3):
            self.advance(17 * MS)

    def advance_to(self, count: int) -> None:
        self.advance((count - self.read("CNT")) % PERIOD)

    def edge(self) -> None:
        self.reg["CAPTURE"] = self.read("CNT")
        self.reg["SR"] |= EDGE
        self.edges.append((self.elapsed, self.elapsed + self.stepping))
        self.board.take_interrupts()

    @api()
    def pulse_seen(self, time: U64) -> None:
        self.stamps.append(time)

    def step(self, delta: int) -> None:
        self.stepping = delta
        self.board.call("timebase_step", Wide(delta))
        self.started, self.stepping = self.started - delta, 0

    def read_urgently(self) -> None:
        expect(not self.board.context.masked, "interrupts were masked")
        self.board.interrupt(self.expect_time, urgency=2)

    def expect_time(self) -> None:
        before = self.elapsed
        time = self.board.call("timebase_now", wide=True)
        right = any(
            before - SLACK <= t <= self.elapsed + SLACK for t in (time, time - self.stepping)
        )
        expect(right, f"timebase_now() gave {time} at {before} us")

    def expect_stamps(self) -> None:
        expect_equal(len(self.stamps), len(self.edges), "the number of edges reported")
        for stamp, edge in zip(self.stamps, self.edges, strict=True):
            right = any(abs(stamp - reading) <= SLACK for reading in edge)
            expect(right, f"the edge at {edge[0]} us was stamped {stamp}")
        self.expect_time()


def near_second_wrap(board: Board) -> Counter:
    board.call("timebase_init")
    counter = board.model(Counter)
    for count in (30000, 60000, 10, 30000, PERIOD - 200):
        counter.advance_to(count)
    return counter


@check("F8")
def tells_time_and_stamps_edges(board: Board) -> None:
    counter = near_second_wrap(board)
    for step in range(24):
        counter.advance(17001)
        if step % 3 == 0:
            counter.edge()
        if step % 7 == 2:
            counter.step(5 * 2**32 if step % 2 == 0 else -70001)
        counter.expect_stamps()


@check("A1")
def ignores_what_the_bootloader_left(board: Board) -> None:
    board.model(Counter).reg.update(SR=WRAP | EDGE, CNT=41000, CAPTURE=77)
    near_second_wrap(board).expect_stamps()


@stress("B2")
def tells_time_across_a_wrap(board: Board) -> None:
    masked = board.choose([False, True], "interrupts masked:")
    counter = near_second_wrap(board)
    board.context.masked = masked
    with board.anywhere(lambda: counter.advance(200), "wrap"):
        counter.expect_time()
    counter.advance(19 * MS)
    counter.expect_time()


@stress("D3")
def tells_time_inside_the_handler(board: Board) -> None:
    counter = near_second_wrap(board)
    with board.anywhere(counter.read_urgently):
        counter.advance(300)
        counter.expect_time()


@stress("B2")
def stamps_edge_near_a_wrap(board: Board) -> None:
    count = board.choose([PERIOD - 100, PERIOD - 1, 0, 100, 15000], "edge at count")
    counter = near_second_wrap(board)
    with board.masked():
        counter.advance_to(count)
        counter.edge()
        counter.advance(4 * MS)
        counter.expect_time()
    counter.expect_stamps()


@stress("A2")
def keeps_wrap_during_the_handler(board: Board) -> None:
    counter = near_second_wrap(board)
    with board.anywhere(lambda: counter.advance(200), "wrap"):
        counter.edge()
    counter.expect_stamps()


@stress("A6")
def keeps_edge_during_the_handler(board: Board) -> None:
    counter = near_second_wrap(board)
    with board.anywhere(counter.edge, "edge"):
        counter.advance(300)
    counter.expect_stamps()


@stress("D3")
def step_is_seen_whole(board: Board) -> None:
    event = board.choose(["reading", "wrap", "edge"], "during the step:")
    counter = near_second_wrap(board)
    counter.step(2**32 - 10 * PERIOD)
    events = {
        "reading": counter.read_urgently,
        "wrap": lambda: counter.advance(300),
        "edge": counter.edge,
    }
    with board.anywhere(events[event], event, most=30):
        counter.step(20 * PERIOD + 5000)
    counter.wait_for_next_edge()
    counter.edge()
    counter.expect_stamps()


@stress("D7")
def stamps_edge_next_to_a_step(board: Board) -> None:
    order = board.choose(
        ["es", "se", "ess", "ses", "sess"], "edge and steps in a critical section:"
    )
    counter = near_second_wrap(board)
    for _ in range(2):
        with board.masked():
            for event in order:
                counter.advance(150)
                if event == "e":
                    counter.edge()
                else:
                    counter.step(-7000)
        counter.expect_stamps()
        counter.wait_for_next_edge()
