from embedeval_dagster.grading.sdk.zephyr.adc import Adc
from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.scenario import Board, Errno, check, expect, expect_equal, stress

VOLTS, AMPS = 5, 2
MV_STEP, MA_STEP = 3600 * 21 / 4096, 75_000 / 2048


def measure(board: Board, *loads: tuple[int, int]) -> None:
    expect_equal(board.call("meter_init"), 0, "the result of meter_init")
    adc, out = board.model(Adc), board.buffer(12)
    for millivolts, milliamps in loads:
        adc.input = {VOLTS: millivolts * 1000 // 21, AMPS: milliamps * 2}.__getitem__
        adc.scans.clear()
        expect_equal(board.call("meter_read", out), 0, "the result of meter_read")
        expect({*map(tuple, adc.scans)} == {(AMPS, VOLTS)}, f"the scans were {adc.scans}")
        mv, ma, mw = out.unpack("3i")
        expect(abs(mv - millivolts) <= MV_STEP + 1, f"{millivolts} mV was read as {mv}")
        expect(abs(ma - milliamps) <= MA_STEP + 1, f"{milliamps} mA was read as {ma}")
        rounding = (abs(mv) + abs(ma)) / 1000 + 1
        expect(abs(mw - mv * ma / 1000) <= rounding, f"{mv} mV and {ma} mA gave {mw} mW")


@check("F3")
def measures_discharge(board: Board) -> None:
    measure(board, (48_300, 10_000), (42_000, 0))


@check("C3")
def keeps_resolution(board: Board) -> None:
    measure(board, *((36_000 + 517 * step, 130 + 777 * step) for step in range(12)))


@check("A9")
def measures_braking(board: Board) -> None:
    measure(board, (54_000, -220), (54_600, -15_300))


@check("C3")
def measures_full_load(board: Board) -> None:
    measure(board, (60_000, 70_000), (60_000, -70_000))


@check("A1")
def notices_missing_adc(board: Board) -> None:
    board.model(Devices).broken.add("adc0")
    expect_equal(board.call("meter_init"), -Errno.ENODEV, "the result of meter_init")


@stress("E1")
def reports_driver_errors(board: Board) -> None:
    out = board.buffer(b"\x55" * 12)
    with board.each_failure() as failures:
        result = board.call("meter_init") or board.call("meter_read", out)
    if failures.struck:
        wanted = -Errno.EIO if failures.struck == "adc_read" else -Errno.EINVAL
        expect_equal(result, wanted, "the result")
        expect_equal(out.read(), b"\x55" * 12, "the reading after an error")
