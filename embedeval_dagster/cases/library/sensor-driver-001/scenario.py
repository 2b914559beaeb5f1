from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.i2c import I2c
from embedeval_dagster.grading.sdk.esp_idf.outcomes import (
    CALLER_PRIORITY,
    attempt,
    expect_code,
    succeed,
)
from embedeval_dagster.grading.sdk.freertos.callers import Call, occupy
from embedeval_dagster.scenario import MS, Board, check, expect, stress

ADDRESS, MEASURE, RESET = 0x44, b"\xfd", b"\x94"
UNTOUCHED = b"\x55" * 8


def with_crc(word: int) -> bytes:
    crc = word ^ 0xFF00
    for _ in range(16):
        crc = (crc << 1 ^ (0x3100 if crc & 0x8000 else 0)) & 0xFFFF
    return word.to_bytes(2, "big") + bytes([crc >> 8])


class Sensor(I2c):
    words = (0x6666, 0x8000)
    damaged_byte: int | None = None
    result: bytearray | None = None
    ready_at = 0

    def written(self, address: int, data: bytes) -> bool:
        if address != ADDRESS or self.board.now < self.ready_at:
            return False
        if data == MEASURE:
            self.ready_at = self.board.now + 8300
            self.result = bytearray(b"".join(map(with_crc, self.words)))
            if self.damaged_byte is not None:
                self.result[self.damaged_byte] ^= 0x10
        return data in (b"", MEASURE, RESET)

    def read(self, address: int, size: int) -> bytes | None:
        if address != ADDRESS or self.board.now < self.ready_at or self.result is None:
            return None
        result, self.result = self.result, None
        return bytes(result[:size]).ljust(size, b"\xff")

    def expect_reading(self, reading: tuple[int, ...]) -> None:
        temperature, humidity = (word / 65535 for word in self.words)
        wanted = (
            round(175_000 * temperature - 45_000),
            round(min(max(125_000 * humidity - 6000, 0), 100_000)),
        )
        close = all(abs(got - value) <= 10 for got, value in zip(reading, wanted, strict=True))
        expect(close, f"the reading is {reading}, expected {wanted}")

    def measure(self) -> None:
        out = self.board.buffer(8)
        succeed(self.board, "sht4x_read", out)
        self.expect_reading(out.unpack("2i"))


def start(board: Board) -> Sensor:
    sensor = board.model(Sensor)
    succeed(board, "sht4x_init", sensor.bus)
    return sensor


@check("A9")
def converts_readings(board: Board) -> None:
    sensor = start(board)
    for sensor.words in ((0x6666, 0x8000), (0x0123, 0x0100), (0xFFFF, 0xFFFF), (0xBEEF, 0x4321)):
        sensor.measure()


@stress("B5")
def waits_for_the_measurement(board: Board) -> None:
    sensor = start(board)
    board.sleep(board.choose([0, 2500, 5000, 7500, 9500], "µs after a tick:"))
    background = occupy(board, 1, 4 * MS)
    sensor.measure()
    expect(background.finished, "a task of lower priority got no CPU during the measurement")


@stress("E4")
def refuses_damaged_data(board: Board) -> None:
    sensor, out = start(board), board.buffer(UNTOUCHED)
    sensor.damaged_byte = board.choose([0, 2, 4, 5], "damaged byte")
    expect_code(attempt(board, "sht4x_read", out), Err.INVALID_CRC, "sht4x_read()")
    expect(out.read() == UNTOUCHED, "a failed read changed *out")
    sensor.damaged_byte = None
    sensor.measure()


@stress("E1")
def survives_a_bus_error(board: Board) -> None:
    sensor, out = start(board), board.buffer(UNTOUCHED)
    with board.each_failure():
        failed = attempt(board, "sht4x_read", out)
    if failed:
        expect(out.read() == UNTOUCHED, "a failed read changed *out")
    else:
        sensor.expect_reading(out.unpack("2i"))
    board.sleep(20 * MS)
    sensor.words = (0x7000, 0x9000)
    sensor.measure()


@stress("B1")
def gives_up_on_a_jammed_bus(board: Board) -> None:
    start(board).stuck = True
    for call in [Call(board, CALLER_PRIORITY, "sht4x_read", board.buffer(8)) for _ in range(2)]:
        expect(call.result(), "sht4x_read() succeeded on a jammed bus")
        expect(call.ended - call.began <= 510 * MS, "a task was held for more than half a second")


@stress("D6")
def serves_two_tasks(board: Board) -> None:
    sensor = start(board)
    lag = board.choose([0, 4, 12], "ms between the calls:") * MS
    first, second = board.buffer(8), board.buffer(8)
    calls = Call(board, 4, "sht4x_read", first), Call(board, 6, "sht4x_read", second, after=lag)
    for call, out in zip(calls, (first, second), strict=True):
        expect_code(call.result(), Err.OK, "one of two overlapping reads")
        sensor.expect_reading(out.unpack("2i"))
