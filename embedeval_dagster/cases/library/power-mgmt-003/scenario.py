from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.grading.sdk.zephyr.gpio import Gpio
from embedeval_dagster.grading.sdk.zephyr.i2c import I2cChip
from embedeval_dagster.grading.sdk.zephyr.power import RuntimePower
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Errno,
    Failure,
    check,
    expect,
    expect_equal,
    stress,
)

OUTPUT, VOLUME, LOUDEST = 0x01, 0x02, 255
SUSPEND, RESUME, TURN_OFF = 0, 1, 2


class Amplifier(I2cChip):
    eager = True
    volume, playing = LOUDEST, False
    powered_at = silenced_at = -SECOND

    def setup(self) -> None:
        self.attach(0x60)
        self.supply = self.board.model(Gpio).pin("gpio1", 6)
        self.supply.configured = self.supply.output = True
        self.supply.watcher = self.supply_changed

    def supply_changed(self, on: bool) -> None:
        if not on and (self.playing or self.board.now - self.silenced_at < 2 * MS):
            raise Failure("pop", "B5", "the supply was removed before the output had been off 2 ms")
        self.volume, self.powered_at = LOUDEST, self.board.now

    def acknowledges(self) -> bool:
        return self.supply.level and self.board.now - self.powered_at >= 5 * MS

    def read(self, register: int, count: int) -> bytes:
        return bytes([self.volume if register == VOLUME else self.playing])

    def write(self, register: int, data: bytes) -> None:
        if register == VOLUME:
            self.volume = data[0]
        elif register == OUTPUT:
            if self.playing and not data[0]:
                self.silenced_at = self.board.now
            self.playing = bool(data[0])
        if self.playing and self.volume == LOUDEST:
            raise Failure("full_volume", "A1", "the output was on before the volume had been set")

    def act(self, action: int) -> int:
        result = self.board.call("amp_pm_action", self.board.model(Devices).address("amp"), action)
        if result == 0:
            self.board.model(RuntimePower).active = action == RESUME
        return result

    def expect_state(self, volume: int | None) -> None:
        """Playing at this volume, or without supply."""
        if volume is None:
            expect(not self.supply.level, "the supply is on, though the device is suspended")
        else:
            expect(self.playing, "the amplifier is silent, though the device is active")
            expect_equal(self.volume, volume, "the volume")

    def reach(self, volume: int | None) -> None:
        action, name = (SUSPEND, "suspending") if volume is None else (RESUME, "resuming")
        expect_equal(self.act(action), 0, f"the result of {name}")
        self.expect_state(volume)

    def set_volume(self, volume: int) -> None:
        expect_equal(self.board.call("amp_set_volume", volume), 0, "the result of amp_set_volume")


@check("C6")
def restores_volume(board: Board) -> None:
    amp = board.model(Amplifier)
    amp.reach(40)
    amp.set_volume(90)
    amp.expect_state(90)
    for volume in (None, 90, None):
        amp.reach(volume)
    amp.set_volume(0)
    amp.expect_state(None)
    amp.reach(0)


@check("F3")
def refuses_other_actions(board: Board) -> None:
    expect_equal(board.model(Amplifier).act(TURN_OFF), -Errno.ENOTSUP, "the result of TURN_OFF")


@stress("B9")
def failed_action_keeps_former_state(board: Board) -> None:
    amp = board.model(Amplifier)
    with board.each_failure():
        for action, former, wanted in ((RESUME, None, 40), (SUSPEND, 40, None)):
            if amp.act(action):
                amp.expect_state(former)
                amp.set_volume(50)
                amp.expect_state(former and 50)
                amp.reach(wanted and 50)
                return
            amp.expect_state(wanted)


@stress("E2")
def failed_volume_is_not_remembered(board: Board) -> None:
    amp = board.model(Amplifier)
    amp.reach(40)
    with board.each_failure():
        volume = 40 if board.call("amp_set_volume", 200) else 200
    amp.expect_state(volume)
    amp.reach(None)
    amp.reach(volume)


@stress("D7")
def volume_changes_during_an_action(board: Board) -> None:
    amp = board.model(Amplifier)
    suspending = board.choose([False, True], "suspending:")
    if suspending:
        amp.reach(40)
    with board.anywhere(
        lambda: board.spawn(lambda: amp.set_volume(7), priority=1), "volume", most=25
    ):
        expect_equal(amp.act(SUSPEND if suspending else RESUME), 0, "the result of the action")
    board.sleep(10 * MS)
    if suspending:
        amp.reach(7)
    amp.expect_state(7)
