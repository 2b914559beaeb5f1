from embedeval_dagster.grading.sdk.stm32_hal.gpio import GpioB, GpioC
from embedeval_dagster.scenario import MS, Board, check, expect, expect_equal, stress

RELAY, MODEM, DOOR, STEP = 4, 7, 2, 9


def start(board: Board) -> GpioB:
    board.call("io_init")
    return board.model(GpioB)


@check("A1")
def switches_the_relay(board: Board) -> None:
    port = start(board)
    for on in (True, True, False):
        board.call("io_set_relay", on)
        expect((port.drive(RELAY) is False) == on, f"the relay did not go {'on' if on else 'off'}")


@check("A8")
def starts_without_a_glitch(board: Board) -> None:
    port = start(board)
    for pin, what in ((RELAY, "switched the relay on"), (MODEM, "pulled the modem's reset low")):
        expect(all(drive is not False for _, drive in port.history[pin]), f"io_init() {what}")


@check("B5")
def resets_the_modem(board: Board) -> None:
    board.clock.uptime_offset = 900
    port = start(board)
    board.call("io_reset_modem")
    times, drives = zip(*port.history[MODEM], strict=True)
    expect(True not in drives and not port.pull(MODEM), "3.3 V was put on the modem's reset pin")
    expect(drives == (None, False, None), "the modem did not get exactly one pulse")
    expect(times[2] - times[1] >= 10 * MS, f"the pulse lasted {times[2] - times[1]} us")


@check("A8")
def reads_the_door(board: Board) -> None:
    start(board)
    port = board.model(GpioC)
    for is_open in (True, False, True):
        port.external = {} if is_open else {DOOR: False}
        board.sleep(100 * MS)
        expect_equal(bool(board.call("io_door_open") & 1), is_open, "io_door_open()")


@stress("A2")
def leaves_the_stepper_pins_alone(board: Board) -> None:
    port = start(board)
    port.make_output(STEP, high=False)
    with board.anywhere(lambda: board.interrupt(lambda: port.write("BSRR", 1 << STEP))):
        board.call("io_set_relay", True)
        board.call("io_set_relay", False)
        board.call("io_reset_modem")
    expect(port.drive(STEP), "a pin that the stepper's interrupt had set was cleared again")
