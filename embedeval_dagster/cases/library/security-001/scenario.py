import hmac
import random

from embedeval_dagster.grading.sdk.zephyr.crypto import HMAC, HMAC_KEY, VERIFY, Crypto, Key
from embedeval_dagster.grading.sdk.zephyr.flash import Nvs
from embedeval_dagster.scenario import Board, Model, Reset, api, check, expect, expect_equal, stress

SECRET = bytes(range(32))


class Keys(Model):
    def setup(self) -> None:
        self.key = self.board.model(Crypto).add(Key(SECRET, HMAC_KEY, VERIFY, HMAC | 16 << 16))

    @api()
    def command_key(self) -> int:
        return self.key


class Gate(Model):
    persistent = True

    def setup(self) -> None:
        self.executed: list[bytes] = []

    @api()
    def command_execute(self, payload: int, length: int) -> None:
        self.executed.append(self.board.memory.read(payload, length))
        if self.board.power_fails("while the command ran"):
            raise Reset("power was lost")


def signed(counter: int, payload: bytes = b"open") -> bytes:
    body = counter.to_bytes(4) + payload
    return body + hmac.digest(SECRET, body, "sha256")[:16]


def runs(board: Board, frame: bytes) -> bool:
    executed = board.model(Gate).executed
    before = len(executed)
    result = board.call("command_receive", frame, len(frame))
    expect_equal(
        executed[before:], [] if result else [frame[4:-16]], f"with result {result}, what ran"
    )
    return not result


def restart(board: Board) -> None:
    board.reboot()
    board.call("command_init")


@check("C3")
def keeps_the_window(board: Board) -> None:
    restart(board)
    seen: set[int] = set()
    top = 2**32 - 1
    for counter in (1, 1, 5, 3, 3, 36, 5, 4, 6, 68, 37, 36, 67, 324, 323, 293, top, 400, top - 31):
        due = counter not in seen and counter >= max(seen, default=0) - 31
        expect_equal(runs(board, signed(counter)), due, f"after {sorted(seen)}, running {counter}")
        seen |= {counter} if due else set()


@check("E4")
def forgeries_change_nothing(board: Board) -> None:
    restart(board)
    good = signed(900)
    for forged in (good[:-1] + bytes([good[-1] ^ 1]), b"\x7f" + good[1:], good[:-1]):
        expect(not runs(board, forged), "a forged frame was executed")
    expect(runs(board, signed(2)), "a forged frame made it refuse a genuine one")


@check("C1")
def checks_the_length(board: Board) -> None:
    restart(board)
    for frame in (b"", signed(1)[:3], signed(1, b"")[:19], signed(1, bytes(33))):
        expect(not runs(board, frame), f"a frame of {len(frame)} bytes was executed")
    for counter, size in ((1, 0), (2, 32)):
        expect(runs(board, signed(counter, bytes(size))), f"a {size}-byte payload was refused")


@stress("E3")
def no_replay_after_power_loss(board: Board) -> None:
    frames = [signed(counter, bytes([counter])) for counter in (7, 9, 8)]
    restart(board)
    with board.each_power_cut():
        for frame in frames:
            runs(board, frame)
    restart(board)
    for frame in [signed(25), *frames]:
        runs(board, frame)
    executed = board.model(Gate).executed
    expect(len(set(executed)) == len(executed), "a recorded frame ran again after a reset")
    expect(b"open" in executed, "a new frame was refused after a reset")


@stress("E1")
def no_replay_after_an_error(board: Board) -> None:
    restart(board)
    runs(board, signed(7))
    board.reboot()
    with board.each_failure():
        board.call("command_init")
        expect(not runs(board, signed(7)), "a recorded frame ran again")
        ran = runs(board, signed(23))
    if board.choose([True, False], "then a reset:"):
        restart(board)
    expect(not (ran and runs(board, signed(23))), "a recorded frame ran again")
    expect(runs(board, signed(39)), "it stopped taking genuine frames")


@stress("A7")
def spares_the_flash(board: Board) -> None:
    restart(board)
    for counter in range(1, 97):
        runs(board, signed(counter))
        if counter > 64 and counter % 4 == 0:
            restart(board)
            runs(board, signed(counter))
    writes = board.model(Nvs).writes
    expect(writes <= 7, f"96 counters took {writes} writes")


@stress("E3")
def resets_cost_few_counters(board: Board) -> None:
    dice, top = random.Random(1), 2**32 - 1
    executed: set[int] = set()
    highest = forfeit = 0
    restart(board)
    for step in range(130):
        counter = highest + dice.choice([-31, -16, -9, -1, 0, 1, 2, 15, 16, 16, 17, 40])
        counter = top - 60 if step == 90 else min(max(counter, 1), top)
        fresh = counter not in executed and counter >= max(executed, default=0) - 31
        if runs(board, signed(counter)):
            expect(counter not in executed, f"counter {counter} ran twice")
            expect(fresh, f"counter {counter} ran though it was too old")
            executed.add(counter)
        else:
            detail = f"counter {counter} was refused; resets could cost only those up to {forfeit}"
            expect(not fresh or counter <= forfeit, detail)
        highest = max(highest, counter)
        if dice.random() < 0.2:
            restart(board)
            forfeit = highest + 15
