from embedeval_dagster.grading.sdk.freertos.callers import initialise
from embedeval_dagster.grading.sdk.freertos.kernel import Kernel, KernelModel
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Errno,
    api,
    check,
    expect,
    expect_equal,
    stress,
)


class Rail(KernelModel):
    def setup(self) -> None:
        self.on = self.talking = self.broken = False
        self.switched_at = self.released_at = -SECOND
        self.users = 0
        initialise(self.board, "rail_init")

    @api(isr=False)
    def pmic_set_rail(self, level: int) -> int:
        board, on = self.board, bool(level & 0xFF)
        expect(not self.talking, "pmic_set_rail() was entered twice at a time")
        self.talking, unused_for = True, board.now - self.released_at
        # It ends just before a tick, where a delay counted in ticks is shortest.
        self.kernel.sleep(2900 - board.now % MS)
        self.talking = False
        if self.broken:
            return -Errno.EIO
        if on and not self.on:
            rest = board.now - self.switched_at
            expect(rest >= 20 * MS, f"the rail was switched on after only {rest} us off")
        if self.on and not on:
            expect(not self.users, "the rail was switched off while in use")
            expect(unused_for >= 96 * MS, f"it was switched off {unused_for} us after its last use")
        if on != self.on:
            self.on, self.switched_at = on, board.now
        return 0

    def usable(self) -> bool:
        return self.on and self.board.now - self.switched_at >= 5 * MS

    def get(self, wanted: int = 0, within: int = 50 * MS) -> None:
        result = self.board.call("rail_get", priority=2, within=within)
        expect_equal(result, wanted, "the result of rail_get()")
        if result == 0:
            self.users += 1
            state = f"on for only {self.board.now - self.switched_at} us" if self.on else "off"
            expect(self.usable(), f"rail_get() returned with the rail {state}")

    def put(self) -> None:
        self.users, self.released_at = self.users - 1, self.board.now
        self.board.call("rail_put", priority=2)

    def use(self, duration: int = MS) -> None:
        self.get()
        self.board.sleep(duration)
        self.put()

    def expect_off(self, after: int = 155) -> None:
        self.board.sleep(after * MS)
        expect(not self.on, f"the rail is still on after {after} ms without a user")


@check("B5")
def settles_before_any_user(board: Board) -> None:
    rail = board.model(Rail)
    first = board.spawn(lambda: rail.use(200 * MS), 2)
    board.sleep(board.choose((1, 4)) * MS)
    board.join(first, board.spawn(rail.use, 5))
    rail.expect_off()


@check("B9")
def lingers_between_readings(board: Board) -> None:
    board.model(Kernel).wrap_in(board.choose((50, 150, 2**31 - 1000), "ticks to the wrap:"))
    rail = board.model(Rail)
    rail.use()
    board.sleep(90 * MS)
    rail.get(within=MS)
    rail.put()
    rail.expect_off()


@stress("B5")
def rests_before_coming_back(board: Board) -> None:
    rail = board.model(Rail)
    rail.use()
    expect(board.wait(lambda: rail.talking, 155 * MS), "the rail was not switched off")
    board.sleep(board.choose((1, 4, 22), "milliseconds after the switch-off began:") * MS)
    board.join(board.spawn(rail.use, 5), board.spawn(rail.use, 2))
    rail.expect_off()


@stress("E2")
def failed_switch_on_leaves_no_user(board: Board) -> None:
    rail = board.model(Rail)
    rail.broken = True
    board.join(*(board.spawn(lambda: rail.get(-Errno.EIO), priority) for priority in (2, 5)))
    rail.broken = False
    rail.use()
    rail.expect_off()


@stress("E7")
def failed_switch_off_is_made_up_for(board: Board) -> None:
    rail = board.model(Rail)
    rail.use()
    rail.broken = True
    board.sleep(420 * MS)
    rail.broken = False
    if board.choose((False, True), "a new user:"):
        rail.use(300 * MS)
    rail.expect_off(205)


@stress("D10")
def user_comes_as_the_time_runs_out(board: Board) -> None:
    rail = board.model(Rail)
    rail.use()
    hold = board.choose((0, 30 * MS), "held for us:")
    users = []

    def use() -> None:
        rail.get()
        if hold:
            board.sleep(hold)
        rail.put()

    board.sleep(97 * MS)
    with board.anywhere(lambda: users.append(board.spawn(use, 6)), "a new user", most=14):
        board.wait(lambda: rail.talking or users, 55 * MS)
    board.join(*users)
    rail.expect_off()
