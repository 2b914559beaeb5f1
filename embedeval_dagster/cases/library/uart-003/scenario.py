import random

from embedeval_dagster.grading.machine.scheduler import Thread
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.outcomes import attempt, expect_code, succeed
from embedeval_dagster.grading.sdk.esp_idf.uart import Uart
from embedeval_dagster.grading.sdk.freertos.callers import occupy
from embedeval_dagster.scenario import MS, SECOND, Board, check, expect, expect_equal, stress

# "0", "1" and "2" as a first byte name those channels.
LONGEST = bytes(range(0x90, 0xB0))
TOP_PRIORITY = 24


def frame(payload: bytes) -> bytes:
    body, crc = bytes([len(payload)]) + payload, 0
    for byte in body:
        crc ^= byte
        for _ in range(8):
            crc = crc << 1 ^ (0x107 if crc & 0x80 else 0)
    return b"\xa5" + body + bytes([crc])


def start(board: Board) -> Uart:
    succeed(board, "frame_init")
    return board.model(Uart)


def receive(board: Board, timeout_ms: int, channel: int = 0) -> bytes | None:
    payload, length, began = board.buffer(32), board.buffer(4), board.now
    if result := attempt(board, "frame_receive", channel, payload, length, timeout_ms):
        expect_code(result, Err.TIMEOUT, "frame_receive()")
        took = (board.now - began) / MS
        on_time = timeout_ms <= took <= timeout_ms + 31
        expect(on_time, f"a timeout of {timeout_ms} ms on channel {channel} took {took:g} ms")
        return None
    return payload.read(min(length.value(), 32))


def reader(board: Board, channel: int, timeout_ms: int, priority: int) -> Thread:
    return board.spawn(lambda: receive(board, timeout_ms, channel), priority)


def expect_delivery(board: Board, thread: Thread, payload: bytes) -> None:
    woke = board.wait(lambda: thread.finished, 22 * MS)
    expect(woke, f"{payload!r} had arrived, but its channel's reader went on waiting")
    expect_equal(thread.result, payload, "the frame delivered")


def trickle(board: Board, data: bytes, interval: int) -> None:
    uart, rest = board.model(Uart), iter(data)
    for index in range(len(data)):
        board.clock.after((index + 1) * interval, lambda: uart.receive(bytes([next(rest)])))


@check("F8")
def delivers_waiting_frames(board: Board) -> None:
    payloads = [b"\xa5", LONGEST, b"0" + frame(b"0inner") + b">", b"0last"]
    others = [b"1%d" % n for n in range(4)]
    start(board).receive(b"\x11" * 300 + b"".join(map(frame, others + payloads)))
    for payload in [*payloads, None]:
        expect_equal(receive(board, 0), payload, "the frame delivered")
    for payload in [*others, None]:
        expect_equal(receive(board, 0, 1), payload, "the frame delivered on channel 1")
    expect(board.now < 9 * MS, "calls with a timeout of 0 waited")


@check("F8")
def wakes_for_a_frame(board: Board) -> None:
    # In microseconds, the second one just passes 32 bits.
    timeout = board.choose([1000, 4_294_968, 86_400_000], "timeout")
    start(board)
    trickle(board, frame(b"0ello"), 10 * MS)
    background = occupy(board, 1, 20 * MS)
    expect_equal(receive(board, timeout), b"0ello", "the frame delivered")
    expect(board.now <= 102 * MS, "the frame was delivered late")
    expect(background.finished, "a task of lower priority got no CPU during the wait")


@check("F8")
def sleeps_on_a_silent_line(board: Board) -> None:
    start(board)
    for channel in range(3):
        reader(board, channel, 5000, 4 + channel)
    board.sleep(100 * MS)
    before = sum(thread.waits for thread in board.scheduler.threads)
    board.sleep(2 * SECOND)
    woke = sum(thread.waits for thread in board.scheduler.threads) - before
    expect(woke <= 8, f"tasks woke {woke} times in 2 s of silence")


@stress("B6")
def never_times_out_early(board: Board) -> None:
    start(board)
    if board.choose([False, True], "another task waits:"):
        reader(board, 1, 5000, 4)
    for timeout in (5, 10, 29):
        board.sleep(19 * MS - board.now % (10 * MS))
        expect_equal(receive(board, timeout), None, "the frame delivered")


@stress("B1")
def timeout_covers_the_whole_call(board: Board) -> None:
    start(board)
    if board.choose([True, False], "a slow frame, not endless noise:"):
        trickle(board, frame(LONGEST), 15 * MS)
    else:
        trickle(board, b"\x33" * 140, MS)
    expect_equal(receive(board, 100), None, "the frame delivered")


@stress("E5")
def frame_outlasts_a_timeout(board: Board) -> None:
    uart, cut = start(board), board.choose([1, 2, 4, 7], "bytes before the pause:")
    uart.receive(frame(b"0plit")[:cut])
    expect_equal(receive(board, 300, 1), None, "the frame delivered")
    uart.receive(frame(b"0plit")[cut:])
    expect_equal(receive(board, 0), b"0plit", "the frame delivered")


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
    payloads = [b"0ne", b"0two", b"0three", b"0four and all the rest"]
    start(board).receive(board.choose(noises, "noise") + b"".join(map(frame, payloads)))
    for payload in [*payloads, None]:
        expect_equal(receive(board, 0), payload, "the frame delivered")


@stress("D7")
def finds_a_frame_while_another_task_waits(board: Board) -> None:
    """The task that waits has been woken for the bytes, but has not had the CPU yet."""
    uart = start(board)
    reader(board, 1, 5000, 4)
    board.sleep(15 * MS)
    uart.receive(frame(b"0here"))
    expect_equal(receive(board, 0), b"0here", "the frame delivered with a timeout of 0")


@stress("D7")
def readers_come_and_go(board: Board) -> None:
    uart, chance = start(board), random.Random(board.choose(range(4), "sequence"))
    priorities = chance.sample([3, 4, 4, 6], 3)
    waiting: dict[int, Thread] = {}
    for step in range(14):
        channel = chance.randrange(3)
        if channel in waiting:
            payload = b"%d%d" % (channel, step)
            uart.receive(frame(payload))
            expect_delivery(board, waiting.pop(channel), payload)
        elif chance.random() < 0.3:
            brief = reader(board, channel, 25, priorities[channel])
            board.sleep(3 * MS)
            if (other := (channel + 1) % 3) not in waiting:
                waiting[other] = reader(board, other, 5000, priorities[other])
            expect_equal(board.join(brief), [None], "the frame delivered")
        else:
            waiting[channel] = reader(board, channel, 5000, priorities[channel])
        board.sleep(chance.choice([0, 2, 11]) * MS)


@stress("D7")
def reader_arrives_as_another_leaves(board: Board) -> None:
    uart, late = start(board), list[Thread]()
    first = reader(board, 0, 5000, 4)
    board.sleep(MS)
    uart.receive(frame(b"0") + frame(b"1"))

    def two_frames() -> tuple[bytes | None, ...]:
        return receive(board, 5000, 1), receive(board, 5000, 1)

    with board.anywhere(lambda: late.append(board.spawn(two_frames, 6)), "a call", most=40):
        expect_delivery(board, first, b"0")
    board.sleep(25 * MS)
    uart.receive(frame(b"1b"))
    expect(board.wait(lambda: late[0].finished, 22 * MS), "a reader slept through its frame")
    expect_equal(late[0].result, (b"1", b"1b"), "the frames delivered")


@stress("D7")
def time_slice_ends_inside_a_poll(board: Board) -> None:
    """The poller has the top priority, so the task that waits can at most be its equal."""
    uart, scheduler = start(board), board.scheduler
    reader(board, 1, 5000, 4)
    board.sleep(15 * MS)

    def poll_twice() -> bytes | None:
        receive(board, 0)
        uart.receive(frame(b"0here"))
        with board.anywhere(scheduler.end_turn, "a tick", when=scheduler.has_rival, most=12):
            return receive(board, 0)

    polled = board.join(board.spawn(poll_twice, TOP_PRIORITY))[0]
    expect_equal(polled, b"0here", "the frame delivered with a timeout of 0")
