from embedeval_dagster.scenario import MS, SECOND, Board, Peripheral, check, expect, stress

MOTOR, PRESSURE, MODEM = range(3)
LIMITS = [20 * MS, 150 * MS, 400 * MS]


class Watchdog(Peripheral):
    base, registers = 0x40003000, {"KEY": 0}
    speed = 1.0
    fed: int | None = None
    fed_early = False

    def write(self, name: str, value: int) -> None:
        if value == 0xCCCC and self.fed is None:
            self.fed = self.board.now
        elif value == 0xAAAA and self.fed is not None and not self.bitten:
            self.fed_early = self.counted < 40 * MS
            self.fed = self.board.now

    @property
    def counted(self) -> float:
        return 0 if self.fed is None else (self.board.now - self.fed) * self.speed

    @property
    def bitten(self) -> bool:
        return self.fed_early or self.counted >= 100 * MS


def start(board: Board, speed: float = 1.0, uptime: int = 7 * SECOND) -> None:
    board.clock.uptime_offset = uptime
    board.model(Watchdog).speed = speed
    board.call("supervisor_start")


def run(board: Board, duration: int, *jobs: int, step: int = 9900) -> None:
    """The main loop, with these jobs checking in well within their limits."""
    last: dict[int, int] = {}
    for _ in range(duration // step):
        for job in jobs:
            if job not in last or board.now - last[job] > 0.9 * LIMITS[job] - step:
                last[job] = board.now
                board.call("supervisor_checkin", job)
        board.call("supervisor_poll", within=5 * MS)
        board.sleep(step)


def expect_healthy(board: Board) -> None:
    watchdog = board.model(Watchdog)
    cause = "it was fed too early" if watchdog.fed_early else "it was not fed in time"
    expect(not watchdog.bitten, f"the watchdog reset a healthy system: {cause}")


def expect_reset(board: Board, after: str) -> None:
    expect(board.model(Watchdog).bitten, f"there was no reset after {after}")


@check("B6")
def feeds_inside_the_window(board: Board) -> None:
    speed, step = board.choose([(1.2, MS), (0.8, MS), (1.2, 9900), (1.2, 7000)], "speed, poll:")
    start(board, speed)
    run(board, 130 * MS, step=step)
    run(board, 80 * step, MOTOR, PRESSURE, MODEM, step=step)
    expect_healthy(board)


@check("B4")
def resets_when_one_job_stalls(board: Board) -> None:
    stalled = board.choose([MOTOR, PRESSURE, MODEM], "stalled job")
    start(board, 0.8)
    board.call("supervisor_checkin", stalled)
    run(board, LIMITS[stalled] + 160 * MS, *{MOTOR, PRESSURE, MODEM} - {stalled})
    expect_reset(board, "a job stalled")


@stress("B4")
def remembers_a_stall_between_two_polls(board: Board) -> None:
    comeback = board.choose(["supervisor_checkin", "supervisor_pause"], "then")
    start(board)
    board.call("supervisor_checkin", MOTOR)
    run(board, 18 * MS, step=9000)
    board.call("supervisor_poll")
    board.sleep(8 * MS)
    board.call(comeback, MOTOR)
    run(board, 150 * MS, MOTOR)
    expect_reset(board, "a job was 6 ms late and carried on")


@stress("B2")
def survives_counter_wrap(board: Board) -> None:
    start(board, uptime=2**32 - 95 * MS)
    run(board, 300 * MS, MOTOR, PRESSURE)
    expect_healthy(board)
    run(board, 180 * MS, PRESSURE)
    expect_reset(board, "a job stalled just after the counter wrapped")


@stress("D7")
def check_in_interrupts_the_poll(board: Board) -> None:
    paused = board.choose([False, True], "after a pause:")
    start(board)
    run(board, 30 * MS, MOTOR)
    if paused:
        board.call("supervisor_pause", MOTOR)
        run(board, 30 * MS)

    def check_in() -> None:
        board.busy_wait(30)
        board.call("supervisor_checkin", MOTOR)

    with board.anywhere(lambda: board.interrupt(check_in), most=24):
        board.call("supervisor_poll")
    run(board, 140 * MS, MOTOR)
    expect_healthy(board)
