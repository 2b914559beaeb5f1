from embedeval_dagster.grading.sdk.stm32_hal.gpio import GpioB
from embedeval_dagster.grading.sdk.stm32_hal.i2c import I2c
from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Board,
    Buffer,
    Errno,
    check,
    expect,
    expect_equal,
    stress,
)

SIZE, WP = 2048, 5
CONTENT = bytes(index * 3 % 253 for index in range(SIZE))


class Eeprom(I2c):
    pointer = busy_until = responded = 0
    # It falls silent for good once it has taken this many more page writes.
    writes_left = 1000

    def setup(self) -> None:
        self.cells = bytearray(CONTENT)
        self.port = self.board.model(GpioB)
        self.port.make_output(WP, high=True)

    def acknowledges(self, address: int) -> bool:
        ready = address >> 3 == 0x0A and self.board.now >= self.busy_until and self.writes_left > 0
        self.responded = self.board.now if ready else self.responded
        return ready

    def written(self, address: int, data: bytes) -> None:
        self.pointer = data[0]
        if data[1:] and not self.port.drive(WP):
            page = (address & 7) * 256 + (self.pointer & 0xF0)
            for offset, byte in enumerate(data[1:], self.pointer):
                self.cells[page + offset % 16] = byte
            self.busy_until = self.board.now + 4990
            self.writes_left -= 1
            self.board.clock.after(4980, self.expect_still_writable)

    def expect_still_writable(self) -> None:
        since, high = self.port.history[WP][-1]
        expect(not high and since <= self.board.now - 4980, "WP rose while a page was programmed")

    def requested(self, address: int, size: int) -> bytes:
        block, start = (address & 7) * 256, self.pointer
        self.pointer += size
        return bytes(self.cells[block + (start + index) % 256] for index in range(size))


def transfer(
    board: Board, function: str, at: int, data: Buffer, length: int, wanted: int = 0
) -> None:
    chip = board.model(Eeprom)
    result = board.call(function, at, data, length, within=2 * SECOND)
    expect_equal(result, wanted, f"the result of {function}() for {length} bytes at {at}")
    expect(chip.port.drive(WP), f"WP is low after {function}()")
    expect(board.now >= chip.busy_until, f"{function}() returned while the chip was programming")


@check("F8")
def reads_across_blocks(board: Board) -> None:
    for at, length in [(0, 1), (250, 12), (2040, 8), (0, SIZE), (7, 0)]:
        transfer(board, "eeprom_read", at, data := board.buffer(length), length)
        expect(data.read() == CONTENT[at : at + length], f"{length} bytes at {at} were read wrong")


@check("A7")
def writes_across_pages(board: Board) -> None:
    wanted = bytearray(CONTENT)
    for at, length in [(3, 4), (14, 3), (32, 16), (245, 45), (2047, 1), (9, 0)]:
        wanted[at : at + length] = data = bytes(range(100, 100 + length))
        transfer(board, "eeprom_write", at, board.buffer(data), length)
        right = board.model(Eeprom).cells == wanted
        expect(right, f"the memory is wrong after writing {length} bytes at {at}")


@check("C3")
def refuses_bad_ranges(board: Board) -> None:
    for function in ("eeprom_read", "eeprom_write"):
        for at, length in [(2040, 9), (SIZE, 1), (0x10000, 4), (2**32 - 2, 4), (16, 2**32 - 8)]:
            transfer(board, function, at, board.buffer(16), length, -Errno.EINVAL)
    expect(not board.model(Eeprom).responded, "the chip was addressed for a bad range")


@stress("B1")
def gives_up_on_a_silent_chip(board: Board) -> None:
    chip = board.model(Eeprom)
    chip.writes_left = board.choose([0, 1, 2], "pages before it falls silent:")
    transfer(board, "eeprom_write", 0, board.buffer(bytes(48)), 48, -Errno.EIO)
    waited = (board.now - chip.responded) // MS
    expect(waited <= 110, f"it gave up after {waited} ms")
    transfer(board, "eeprom_read", 0, board.buffer(4), 4, -Errno.EIO)


@stress("B2")
def survives_tick_wrap(board: Board) -> None:
    board.clock.uptime_offset = (2**32 - 3) * MS
    transfer(board, "eeprom_write", 8, board.buffer(bytes(20)), 20)
