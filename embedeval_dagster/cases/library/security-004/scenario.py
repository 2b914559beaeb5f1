from contextlib import suppress
from itertools import pairwise

from embedeval_dagster.grading.sdk.zephyr.crypto import AES_KEY, ENCRYPT, GCM, Crypto, Key, seal
from embedeval_dagster.grading.sdk.zephyr.flash import Nvs
from embedeval_dagster.scenario import (
    MS,
    Board,
    Errno,
    Model,
    Reset,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

SECRET, TEXT, ITEM = bytes(range(16)), b"21.5 C", 7


class Keys(Model):
    def setup(self) -> None:
        self.key = self.board.model(Crypto).add(Key(SECRET, AES_KEY, ENCRYPT, GCM))

    @api()
    def seal_key(self) -> int:
        return self.key


class WeakBattery(Nvs):
    flat = False

    def may_lose_power(self, moment: str) -> None:
        if self.flat and moment.startswith("after"):
            raise Reset("power was lost")
        super().may_lose_power(moment)


def send(board: Board) -> int:
    """The frame's number, or the error."""
    out = board.buffer(len(TEXT) + 20)
    if (result := board.call("seal_message", TEXT, len(TEXT), out, out.size)) < 0:
        return result
    header = out.read(4)
    wanted = header + seal(SECRET, bytes(8) + header, header, TEXT)
    expect_equal((result, out.read()), (out.size, wanted), "the length and frame")
    number = int.from_bytes(header)
    stored = int.from_bytes(board.model(Nvs).items.get(ITEM, b""), "little")
    expect(number < stored, f"number {number} was used while the item in flash held {stored}")
    return number


def accepted(numbers: list[int]) -> None:
    for last, number in pairwise([-1, *numbers]):
        expect(0 < number - last <= 1000, f"number or error {number} came after {last}")


@check("A7")
def spares_the_flash(board: Board) -> None:
    accepted([send(board) for _ in range(150)])
    writes = board.model(Nvs).writes
    expect(writes <= 5, f"150 messages took {writes} writes")


@check("F8")
def restarts_keep_the_server_in_step(board: Board) -> None:
    numbers = [send(board)]
    for restarts in (1, 22):
        for _ in range(restarts):
            board.reboot()
            board.sleep(MS)
        numbers.append(send(board))
    accepted(numbers)


@check("C1")
def respects_the_room(board: Board) -> None:
    for length, room in ((6, 25), (0, 3), (2**32 - 10, 26)):
        result = board.call("seal_message", TEXT, length, board.buffer(room), room)
        expect_equal(result, -Errno.EMSGSIZE, f"the result for {length} bytes with room for {room}")


@check("C3")
def stops_at_the_last_number(board: Board) -> None:
    board.model(Nvs).items[ITEM] = (2**32 - 3).to_bytes(4, "little")
    wanted = [2**32 - 3, 2**32 - 2, -Errno.ENOSPC]
    expect_equal([send(board) for _ in wanted], wanted, "the last numbers")
    board.reboot()
    expect_equal(send(board), -Errno.ENOSPC, "the result after a reset")


@stress("E3")
def power_loss_repeats_no_number(board: Board) -> None:
    numbers = []
    with board.each_power_cut():
        numbers.append(send(board))
    numbers.append(send(board))
    expect(min(numbers) >= 0 and numbers == sorted(set(numbers)), f"the numbers were {numbers}")


@stress("E1")
def errors_repeat_no_number(board: Board) -> None:
    board.model(Nvs).items[ITEM] = (5000).to_bytes(4, "little")
    with board.each_failure():
        first = send(board)
    second = send(board)
    expect(first < 0 or first >= 5000, f"number {first} was used again")
    expect(max(first, 4999) < second, f"number or error {second} came after {first}")


@stress("D2")
def threads_share_no_number(board: Board) -> None:
    if board.choose([True, False], "after a first message:"):
        send(board)
    accepted(sorted(board.race(lambda: send(board), lambda: send(board), most=10)))


@stress("E3")
def brown_outs_keep_the_server_in_step(board: Board) -> None:
    nvs, numbers = board.model(WeakBattery), [send(board), send(board)]
    nvs.flat = True
    for _ in range(199):
        board.reboot()
        with suppress(Reset):
            numbers.append(send(board))
    nvs.flat = False
    board.reboot()
    last, number = numbers[-1], send(board)
    expect(
        0 < number - last <= 1000,
        f"after 199 boots that lost power during the call, number {number} followed {last}",
    )
