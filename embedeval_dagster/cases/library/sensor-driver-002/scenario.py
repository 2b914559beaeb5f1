import struct

from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.grading.sdk.zephyr.i2c import I2c, I2cChip
from embedeval_dagster.scenario import MS, Board, Errno, check, expect, expect_equal, stress

TEMP, CONFIG, ID = 0x00, 0x01, 0x0F
SAMPLE_FETCH, CHANNEL_GET = 3, 4
AMBIENT_TEMP, HUMIDITY, ALL = 13, 16, 63


class Tq75(I2cChip):
    label, identity, sixteenths = "", 0x75, 0
    started_at: int | None = None

    def acknowledges(self) -> bool:
        return self.board.now >= 5 * MS

    def write(self, register: int, data: bytes) -> None:
        if (register, data) == (CONFIG, b"\x01") and self.started_at is None:
            self.started_at = self.board.now

    def read(self, register: int, count: int) -> bytes:
        converted = self.started_at is not None and self.board.now >= self.started_at + 30 * MS
        value = struct.pack(">h", self.sixteenths << 4 | 0b1001 if converted else -0x8000)
        return {TEMP: value, ID: bytes([self.identity])}.get(register, b"")[:count]

    def fetch(self, channel: int = ALL) -> int:
        return self.board.model(Devices).call(self.label, SAMPLE_FETCH, channel)

    def get(self, channel: int = AMBIENT_TEMP) -> int | tuple[int, ...]:
        value = self.board.buffer(8)
        result = self.board.model(Devices).call(self.label, CHANNEL_GET, channel, value)
        return result or value.unpack("ii")


def fit(board: Board, label: str = "inlet") -> Tq75:
    chip = Tq75(board)
    chip.label = label
    chip.attach({"inlet": 0x48, "outlet": 0x49}[label])
    return chip


def start(board: Board, label: str = "inlet") -> Tq75:
    chip = fit(board, label)
    expect_equal(board.model(Devices).start(label), 0, f"the result of initialising {label}")
    board.sleep(35 * MS)
    return chip


@check("C6")
def keeps_instances_apart(board: Board) -> None:
    inlet, outlet = start(board), start(board, "outlet")
    inlet.sixteenths, outlet.sixteenths = 401, 2000
    expect_equal([inlet.fetch(), outlet.fetch(AMBIENT_TEMP)], [0, 0], "the results of fetching")
    inlet.sixteenths = 0
    expect_equal([inlet.get(), outlet.get()], [(25, 62_500), (125, 0)], "the two values")


@check("A9")
def converts_frost(board: Board) -> None:
    chip = start(board)
    for chip.sixteenths, wanted in ((-1, (0, -62_500)), (-168, (-10, -500_000)), (-640, (-40, 0))):
        chip.fetch()
        expect_equal(chip.get(), wanted, f"the value for {chip.sixteenths / 16} degrees")


@check("F3")
def refuses_other_channels(board: Board) -> None:
    chip = start(board)
    expect_equal([chip.fetch(HUMIDITY), chip.get(HUMIDITY)], [-Errno.ENOTSUP] * 2, "the results")


@check("A1")
def does_not_start_without_its_chip(board: Board) -> None:
    trouble = board.choose(["no chip", "another ID", "a bus that is not ready"], "with")
    if trouble == "another ID":
        fit(board).identity = 0x57
    elif trouble != "no chip":
        board.model(Devices).broken.add("i2c0")
    expect(board.model(Devices).start("inlet") != 0, "the device became ready")


@stress("E1")
def failed_fetch_keeps_sample(board: Board) -> None:
    chip = start(board)
    board.model(I2c).fails_late, chip.sixteenths = True, 16
    chip.fetch()
    chip.sixteenths = 32
    with board.each_failure():
        outcome = chip.fetch(), chip.get()
    expect(outcome in ((0, (2, 0)), (-Errno.EIO, (1, 0))), f"result and value were {outcome}")
    chip.started_at = None
    expect_equal((chip.fetch(), chip.get()), (-Errno.ENODATA, outcome[1]), "the outcome of 0x8000")
