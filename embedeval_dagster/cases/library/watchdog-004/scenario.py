from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.grading.sdk.zephyr.watchdog import Watchdog
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Errno,
    Model,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

SECTORS, FIRST_FREE_CHANNEL = 24, 2


class Flash(Model):
    eager = True
    began_at = busy_until = 0
    hangs_at: int | None = None

    def setup(self) -> None:
        self.watchdog = self.board.model(Watchdog)
        self.watchdog.next_channel = FIRST_FREE_CHANNEL
        self.durations = dict.fromkeys(range(SECTORS), 50 * MS)
        self.erased: list[int] = []

    @api(isr=False)
    def flash_erase_begin(self, sector: int) -> None:
        expect(self.watchdog.running, "a sector was erased without the watchdog running")
        expect(not self.flash_is_busy(), "an erase was begun while the chip was busy")
        self.erased.append(sector)
        self.began_at = self.board.now
        self.busy_until = self.began_at + self.durations.get(sector, 0)
        if len(self.erased) == self.hangs_at:
            self.board.wait(lambda: False, None, "the flash")

    @api()
    def flash_is_busy(self) -> bool:
        return self.board.clock.read() < self.busy_until


def wipe(board: Board) -> int:
    channel = board.buffer(4)
    result = board.call("factory_wipe", channel, within=20 * SECOND)
    if result == 0:
        expect_equal(sorted(board.model(Flash).erased), list(range(SECTORS)), "the sectors erased")
        expect(not board.model(Flash).flash_is_busy(), "it returned during the last erase")
        expect_equal(channel.value(), FIRST_FREE_CHANNEL, "the channel")
    return result


@check("F3")
def wipes_and_hands_over(board: Board) -> None:
    board.model(Flash).durations[5] = 2990 * MS
    expect_equal(wipe(board), 0, "the result")
    expect(board.model(Watchdog).resets_within(1100 * MS), "no reset came 1 s after the last feed")


@check("A1")
def notices_missing_watchdog(board: Board) -> None:
    board.model(Devices).broken.add("wdt0")
    expect_equal(wipe(board), -Errno.ENODEV, "the result")


@stress("B4")
def resets_when_chip_locks_up(board: Board) -> None:
    flash = board.model(Flash)
    if board.choose(["stays busy", "blocks a call"], "the chip") == "stays busy":
        flash.durations[1] = 3600 * SECOND
    else:
        flash.hangs_at = 2
    reset = flash.watchdog.resets_within(8 * SECOND, lambda: board.spawn(lambda: wipe(board)))
    expect(reset and board.now - flash.began_at <= 5 * SECOND, "no reset came within 5 s")


@stress("E1")
def erases_nothing_without_watchdog(board: Board) -> None:
    board.model(Flash).durations = {}
    with board.each_failure() as failures:
        result = wipe(board)
    results = {None: 0, "wdt_install_timeout": -Errno.ENOMEM, "wdt_setup": -Errno.EIO}
    expect_equal(result, results[failures.struck], "the result")
