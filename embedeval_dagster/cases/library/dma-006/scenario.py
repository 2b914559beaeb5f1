from embedeval_dagster.grading.sdk.stm32_hal.adc import Adc
from embedeval_dagster.grading.sdk.stm32_hal.dma import Dma2Stream0
from embedeval_dagster.scenario import MS, Board, Model, check, expect, expect_equal, stress

BLOCK, STALL, LARGEST_BUFFER = 50, 198, 300


class Sensor(Model):
    """Its samples count upwards, so each tells where it came from."""

    first = produced = 0

    def start(self) -> "Sensor":
        self.board.cache.enabled, self.board.cache.uncached = True, []
        self.board.call("vibration_start")
        size = self.board.model(Dma2Stream0).total
        expect(size <= LARGEST_BUFFER, f"the DMA buffer holds {size} samples")
        self.first, self.produced = self.first + 1000, 0
        return self

    def produce(self, count: int) -> None:
        start, self.produced = self.first + self.produced, self.produced + count
        self.board.model(Adc).deliver(range(start, start + count))

    def stall(self, count: int = STALL) -> None:
        context = self.board.context
        masked, context.masked = context.masked, True
        self.produce(count)
        context.masked = masked
        self.board.take_interrupts()

    def approach_interrupt(self, after: int) -> None:
        """Pass this many of the stream's flags, and stop one sample before the next."""
        stream = self.board.model(Dma2Stream0)
        for _ in range(after):
            self.produce(stream.items_to_next_flag)
        self.produce(stream.items_to_next_flag - 1)

    def expect_newest(self) -> None:
        self.expect_block(self.produced // BLOCK - 1)

    def read(self) -> int | None:
        samples, number = self.board.buffer(2 * BLOCK, align=2), self.board.buffer(4)
        if not self.board.call("vibration_read", samples, number, within=20 * MS) & 1:
            return None
        positions = [sample - self.first for sample in samples.unpack(f"{BLOCK}H")]
        for wanted, position in enumerate(positions, number.value() * BLOCK):
            expect(position == wanted, f"block {number.value()} has other data as sample {wanted}")
        return number.value()

    def expect_block(self, number: int | None) -> None:
        expect_equal(self.read(), number, "the block returned")


@check("A3")
def returns_each_block_once(board: Board) -> None:
    sensor = board.model(Sensor).start()
    sensor.produce(BLOCK - 1)
    for number in range(5):
        sensor.expect_block(None)
        sensor.produce(1)
        sensor.expect_block(number)
        sensor.produce(BLOCK - 1)


@check("E6")
def skips_to_the_newest_block(board: Board) -> None:
    sensor = board.model(Sensor).start()
    for count in (2 * BLOCK + 10, 3 * BLOCK, 8 * BLOCK + 30, 6 * BLOCK, 12 * BLOCK):
        sensor.produce(count)
        sensor.expect_newest()
        sensor.expect_block(None)


@check("C6")
def starts_afresh(board: Board) -> None:
    sensor = board.model(Sensor)
    for count in (BLOCK + 7, 2 * BLOCK):
        sensor.start().produce(count)
        board.call("vibration_stop")
        sensor.produce(2 * BLOCK)
        sensor.expect_block(None)
        sensor.start().expect_block(None)
        sensor.produce(BLOCK)
        sensor.expect_block(0)
        board.call("vibration_stop")


@stress("A5")
def block_is_whole_however_long_the_copy_takes(board: Board) -> None:
    delay = board.choose([15, 15 + 3 * BLOCK, 2 * STALL], "samples meanwhile:")
    sensor = board.model(Sensor).start()
    sensor.produce(2 * BLOCK - 10)
    with board.anywhere(lambda: board.interrupt(lambda: sensor.produce(delay)), "held up", most=12):
        number = sensor.read()
    expect(number is not None, "no block was returned, though one was complete")
    newest = sensor.produced // BLOCK - 1
    sensor.expect_block(None if number == newest else newest)


@stress("E6")
def numbers_survive_a_stall(board: Board) -> None:
    sensor = board.model(Sensor).start()
    for count in (40, 149, 10, 0, 77, 120, 33, 255, 1, 101):
        sensor.produce(count)
        sensor.stall()
        sensor.expect_newest()


@stress("D3")
def core_stalls_at_any_instruction(board: Board) -> None:
    flags, in_handler = board.choose([(2, False), (3, False), (2, True)], "flags, in the handler:")
    sensor = board.model(Sensor).start()
    sensor.approach_interrupt(flags)
    oldest = sensor.produced // BLOCK - 1
    with board.anywhere(sensor.stall, "stall", most=20):
        number = None if in_handler else sensor.read()
        sensor.produce(in_handler)
    fresh = in_handler or oldest < 0 or (number is not None and number >= oldest)
    expect(fresh, f"the block returned is {number}, though block {oldest} was complete")
    newest = sensor.produced // BLOCK - 1
    sensor.expect_block(None if number == newest else newest)
    sensor.produce(BLOCK)
    sensor.expect_newest()


@stress("D10")
def block_completes_while_stopping(board: Board) -> None:
    sensor = board.model(Sensor).start()
    sensor.produce(BLOCK - 1)
    with board.anywhere(lambda: sensor.produce(1), "a block was completed", most=16):
        board.call("vibration_stop")
    sensor.expect_block(None)
