import struct

from embedeval_dagster.grading.sdk.zephyr.locking import InterruptLines
from embedeval_dagster.scenario import MS, Board, Errno, Model, check, expect, expect_equal, stress


def point(number: int) -> bytes:
    return struct.pack("<iiI", number, -number, number * 7)


class Mirror(Model):
    def setup(self) -> None:
        self.taken: list[int] = []
        self._out = self.board.buffer(12)

    def fire(self, times: int = 1) -> None:
        for _ in range(times):
            self.board.model(InterruptLines).fire_zero_latency(self._serve)

    def _serve(self) -> None:
        if self.board.invoke("scan_next", self._out) & 0xFF:
            number = self._out.value("i")
            pushed = number > 0 and self._out.read() == point(number % 1000)
            expect(pushed, f"the mirrors got {self._out.unpack('iiI')}, which nobody pushed")
            self.taken.append(number)


def push(board: Board, *numbers: int) -> list[int]:
    return [board.call("scan_push", point(number)) for number in numbers]


@check("E6")
def holds_six_points_in_order(board: Board) -> None:
    mirror = board.model(Mirror)
    for first in (1, 11, 21):
        numbers = list(range(first, first + 7))
        expect_equal(push(board, *numbers), [0] * 6 + [-Errno.EAGAIN], "seven pushes")
        mirror.taken.clear()
        mirror.fire(7)
        expect_equal(mirror.taken, numbers[:6], "the list of points taken")


@stress("D4")
def point_is_whole_when_it_is_taken(board: Board) -> None:
    mirror = board.model(Mirror)
    with board.anywhere(mirror.fire):
        push(board, 1)
    mirror.fire(2)
    expect_equal(mirror.taken, [1], "the list of points taken")


@stress("D2")
def mirror_takes_one_during_a_push(board: Board) -> None:
    mirror = board.model(Mirror)
    push(board, 1, 2)
    with board.anywhere(mirror.fire):
        push(board, 3)
    mirror.fire(4)
    expect_equal(mirror.taken, [1, 2, 3], "the list of points taken")


@stress("D6")
def interlock_interrupts_a_push(board: Board) -> None:
    mirror = board.model(Mirror)
    board.clock.every(100, mirror.fire)

    def park() -> None:
        expect_equal(board.invoke("scan_push", point(9)), 0, "the result of the interlock's push")
        board.invoke("scan_drain")
        expect(9 in mirror.taken, "scan_drain() returned before the parking point was taken")

    with board.anywhere(lambda: board.interrupt(park), "the interlock"):
        board.call("scan_push", point(1), within=10 * MS)
    board.sleep(300)
    expect_equal(sorted(mirror.taken), [1, 9], "the list of points taken")


@check("D1")
def drain_sees_the_queue_empty(board: Board) -> None:
    mirror = board.model(Mirror)
    push(board, 1, 2, 3)
    board.clock.every(100, mirror.fire)
    returned: list[int] = []
    board.clock.after(10 * MS, lambda: expect(returned, "scan_drain() never saw the points go"))
    board.interrupt(lambda: returned.append(board.invoke("scan_drain")))
    expect_equal(mirror.taken, [1, 2, 3], "the list of points taken when scan_drain() returned")
