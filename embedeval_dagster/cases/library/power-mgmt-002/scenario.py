from functools import partial

from embedeval_dagster.grading.sdk.zephyr.power import PowerPolicy, RuntimePower
from embedeval_dagster.scenario import (
    I32,
    MS,
    SECOND,
    Board,
    Errno,
    Failure,
    Model,
    Timer,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

STANDBY, BUS_TIME, NEVER = 3, 300, 3600 * SECOND


class Policy(PowerPolicy):
    def pm_policy_state_lock_put(self, state: int) -> None:
        super().pm_policy_state_lock_put(state)
        self.board.model(Radio).check_power()


class Radio(Model):
    """Measurement n gives a distance of 1000 + n."""

    eager = True
    in_use = continuous = reporting = cancelling = freed = False
    starts = begun = began_at = other_users = 0
    duration = 5 * MS
    measurement: Timer | None = None

    def setup(self) -> None:
        self.power, self.policy = self.board.model(RuntimePower), self.board.model(PowerPolicy)
        self.power.on_suspend = self.check_power
        self.results: list[int] = []

    def check_power(self) -> None:
        if self.in_use and not (self.power.active and self.policy.locks[STANDBY]):
            raise Failure(
                "asleep_in_use", "B9", "the radio or the SoC could sleep during a ranging"
            )

    @api(isr=False)
    def uwb_begin(self) -> int:
        expect(not self.in_use, "uwb_begin was called while a measurement was running")
        self.in_use = True
        self.check_power()
        if self.board.fails("uwb_begin"):
            self.in_use = False
            return -Errno.EIO
        self.begun, self.began_at = self.begun + 1, self.board.now
        self.measurement = self.board.clock.after(self.duration, self.finish)
        self.board.sleep(BUS_TIME)
        return 0

    @api(isr=False)
    def uwb_abort(self) -> None:
        was_active = self.power.active
        self.board.sleep(BUS_TIME)
        if not (was_active and self.power.active):
            raise Failure("asleep_in_use", "B9", "uwb_abort was used on a suspended radio")
        self.in_use = False
        if self.measurement:
            self.measurement.cancel()

    @api(isr=False)
    def ranging_on_result(self, result: I32) -> None:
        if self.freed:
            raise Failure("result_after_cancel", "D10", f"{result} came after ranging_cancel")
        self.results.append(result)
        if self.continuous and result != -Errno.ECANCELED:
            self.reporting = True
            self.board.sleep(100)
            error = self.board.call("ranging_start")
            expect(not error or self.cancelling, f"a start from ranging_on_result gave {error}")
            self.starts += not error
            self.reporting = False

    def cancel(self) -> None:
        self.cancelling = True
        self.board.call("ranging_cancel", within=22 * MS, priority=6)
        expect(not self.reporting, "ranging_on_result was still running after ranging_cancel")
        expect_equal(len(self.results), self.starts, "the number of results after ranging_cancel")
        self.freed = True
        self.results.clear()
        self.expect_rest()
        self.freed = self.continuous = False

    def finish(self) -> None:
        if self.in_use:
            self.in_use = False
            self.board.interrupts.pend(partial(self.board.invoke, "uwb_on_done", 1000 + self.begun))

    def start(self, duration: int) -> None:
        self.duration, self.starts = duration, 1
        expect_equal(self.board.call("ranging_start", priority=5), 0, "the result of ranging_start")

    def result(self, within: int = 65 * MS) -> int:
        expect(self.board.wait(lambda: self.results, within), "no result was reported in time")
        return self.results.pop(0)

    def expect_rest(self) -> None:
        self.board.sleep(11 * MS)
        expect_equal(self.power.usage, self.other_users, "the radio's usage count")
        expect_equal(self.policy.locks.total(), 0, "the number of locks on power states")
        self.board.sleep(60 * MS)
        expect_equal(self.results, [], "the list of surplus results")

    def expect_next_works(self) -> None:
        self.start(45 * MS)
        expect_equal(self.result(), 1000 + self.begun, "the result of the next measurement")
        self.expect_rest()


@check("B9")
def measures_and_rests(board: Board) -> None:
    radio = board.model(Radio)
    radio.other_users = radio.power.usage = board.choose([0, 1], "other users:")
    radio.power.active = bool(radio.other_users)
    board.call("ranging_cancel")
    radio.start(20 * MS)
    expect_equal(board.call("ranging_start"), -Errno.EBUSY, "the result of a second start")
    expect_equal(radio.result(), 1001, "the result")
    board.call("ranging_cancel")
    radio.expect_rest()


@check("B1")
def times_out_and_cancels(board: Board) -> None:
    radio = board.model(Radio)
    radio.start(NEVER)
    expect_equal(radio.result(), -Errno.ETIMEDOUT, "the result out of range")
    expect(board.now - radio.began_at >= 49.5 * MS, "it gave up before 50 ms had passed")
    radio.expect_rest()
    radio.start(NEVER)
    board.call("ranging_cancel", within=22 * MS)
    expect_equal(radio.result(0), -Errno.ECANCELED, "the result after ranging_cancel")
    radio.expect_rest()


@stress("E2")
def failed_start_keeps_nothing(board: Board) -> None:
    radio = board.model(Radio)
    with board.each_failure() as failures:
        result = board.call("ranging_start")
    expect_equal(result, -Errno.EIO if failures.struck else 0, "the result of ranging_start")
    if result == 0:
        radio.result()
    radio.expect_rest()
    radio.expect_next_works()


@stress("D7")
def ends_before_begin_returns(board: Board) -> None:
    radio = board.model(Radio)
    pause = board.choose([0, 20 * MS], "next start after us:")
    radio.start(BUS_TIME // 2)
    expect_equal(radio.result(), 1001, "the result")
    board.sleep(pause)
    radio.expect_next_works()


@stress("C6")
def ends_around_the_timeout(board: Board) -> None:
    radio = board.model(Radio)
    radio.start(board.choose(range(49_900, 51_000, 150), "the measurement ends after us:"))
    expect((result := radio.result()) in (1001, -Errno.ETIMEDOUT), f"the result was {result}")
    radio.expect_next_works()


@stress("D10")
def ends_during_cancel(board: Board) -> None:
    radio = board.model(Radio)
    radio.start(NEVER)
    with board.anywhere(radio.finish, "end of the measurement", most=10):
        canceller = board.spawn(lambda: board.call("ranging_cancel"))
        result = radio.result(22 * MS)
    expect(result in (1001, -Errno.ECANCELED), f"the result was {result}")
    # A cancel that is still on its way may rightly end the next measurement.
    board.join(canceller)
    radio.expect_next_works()


@stress("D10")
def cancelled_while_starting_or_timing_out(board: Board) -> None:
    radio = board.model(Radio)
    delay = board.choose([MS, 2150, *range(51_900, 53_000, 200)], "cancel after us:")
    cancel = partial(board.call, "ranging_cancel")
    board.clock.after(delay, lambda: board.spawn(cancel, priority=6))
    radio.start(NEVER)
    expect((result := radio.result()) in (-Errno.ETIMEDOUT, -Errno.ECANCELED), f"it gave {result}")
    radio.expect_rest()
    radio.expect_next_works()


@stress("D10")
def cancels_continuous_ranging(board: Board) -> None:
    radio = board.model(Radio)
    duration = board.choose([BUS_TIME // 2, MS], "each measurement takes us:")
    delay = board.choose([0, 200, 950, 2500], "cancel after us:")
    radio.continuous = True
    board.spawn(lambda: radio.start(duration), priority=5)
    expect(board.wait(lambda: len(radio.results) >= 2, 30 * MS), "continuous ranging stopped")
    board.sleep(delay)
    radio.cancel()
    radio.expect_next_works()


@stress("D10")
def continuous_ranging_ends_during_cancel(board: Board) -> None:
    radio = board.model(Radio)
    radio.continuous = True
    radio.start(NEVER)
    board.sleep(MS)
    with board.anywhere(radio.finish, "end of the measurement", most=8):
        radio.cancel()
