from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.outcomes import (
    attempt,
    expect_code,
)
from embedeval_dagster.grading.sdk.esp_idf.uart import Uart
from embedeval_dagster.grading.sdk.freertos.callers import occupy
from embedeval_dagster.scenario import MS, Board, check, expect, expect_equal, stress

LONGEST = bytes(range(0x90, 0xB0))


def frame(payload: bytes) -> bytes:
    body, crc = bytes([len(payload)]) + payload, 0
    for byte in body:
        crc ^= byte
        for _ in range(8):
            crc = crc << 1 ^ (0x107 if crc & 0x80 else 0)
    return b"\xa5" + body + bytes([crc])


def receive(board: Board, timeout_ms: int) -> bytes | None:
    payload, length = board.buffer(32), board.buffer(4)
    if result := attempt(board, "frame_receive", payload, length, timeout_ms):
        expect_code(result, Err.TIMEOUT, "frame_receive()")
        return None
    return payload.read(min(length.value(), 32))


def trickle(board: Board, data: bytes, interval: int) -> None:
    uart, rest = board.model(Uart), iter(data)
    for index in range(len(data)):
        board.clock.after((index + 1) * interval, lambda: uart.receive(bytes([next(rest)])))


def expect_timeout(board: Board, timeout_ms: int) -> None:
    began = board.now
    expect_equal(receive(board, timeout_ms), None, "the frame delivered")
    took = (board.now - began) / MS
    expect(timeout_ms <= took <= timeout_ms + 31, f"a timeout of {timeout_ms} ms took {took:g} ms")


@check("F8")
def delivers_waiting_frames(board: Board) -> None:
    payloads = [b"\xa5", LONGEST, b"<" + frame(b"inner") + b">", b"last"]
    board.model(Uart).receive(b"\x11" * 300 + b"".join(map(frame, payloads)))
    for payload in [*payloads, None]:
        expect_equal(receive(board, 0), payload, "the frame delivered")
    expect(board.now < 9 * MS, "calls with a timeout of 0 waited")


@check("F8")
def wakes_for_a_frame(board: Board) -> None:
    # In microseconds, the second one just passes 32 bits.
    timeout = board.choose([1000, 4_294_968, 86_400_000], "timeout")
    trickle(board, frame(b"hello"), 10 * MS)
    background = occupy(board, 1, 20 * MS)
    expect_equal(receive(board, timeout), b"hello", "the frame delivered")
    expect(board.now <= 110 * MS, "the frame was delivered late")
    expect(background.finished, "a task of lower priority got no CPU during the wait")


@stress("B6")
def never_times_out_early(board: Board) -> None:
    for timeout in (5, 10, 29):
        board.sleep(19 * MS - board.now % (10 * MS))
        expect_timeout(board, timeout)


@stress("B1")
def timeout_covers_the_whole_call(board: Board) -> None:
    if board.choose([True, False], "a slow frame, not endless noise:"):
        trickle(board, frame(LONGEST), 15 * MS)
    else:
        trickle(board, b"\x33" * 200, MS)
    expect_timeout(board, 100)


@stress("E5")
def frame_outlasts_a_timeout(board: Board) -> None:
    cut = board.choose([1, 2, 4, 7], "bytes before the pause:")
    board.model(Uart).receive(frame(b"split")[:cut])
    expect_timeout(board, 300)
    board.model(Uart).receive(frame(b"split")[cut:])
    expect_equal(receive(board, 0), b"split", "the frame delivered")


@stress("E7")
def noise_costs_no_frame(board: Board) -> None:
    noises = [
        b"\xa5",
        b"\xa5\x00\x00",
        b"\xa5\xff",
        b"\xa5\x20",
        b"\xa5\x1f\xa5\x09",
        frame(b"cut")[:-1],
        frame(b"bad").replace(b"a", b"e"),
    ]
    payloads = [b"one", b"two", b"three", b"four", b"five", b"six"]
    board.model(Uart).receive(board.choose(noises, "noise") + b"".join(map(frame, payloads)))
    for payload in [*payloads, None]:
        expect_equal(receive(board, 0), payload, "the frame delivered")
