import random

from embedeval_dagster.grading.sdk.zephyr.flash import PAGE, STORAGE, Flash
from embedeval_dagster.scenario import Board, Errno, check, expect, expect_equal, stress

KEYS = 6
State = dict[int, bytes]


class Pages(Flash):
    """Power cuts strike either erases or writes, so that the few erases get their share."""

    target = "write"
    # While set, it picks one operation to fail, and how much of that gets done.
    dice: random.Random | None = None

    def upset(self, start: int, before: bytes) -> int:
        if not self.dice or self.dice.random() > (0.4 if len(before) == 8 else 0.2):
            return 0
        done = self.dice.choice([0, len(before) // 2, len(before), len(before)])
        self.chip.cells[start + done : start + len(before)] = before[done:]
        self.dice = None
        return -Errno.EIO

    def write(self, span: range, offset: int, data: bytes) -> int:
        self.chip.fragile = STORAGE if self.target == "write" else range(0)
        before = self.content(span)[offset : offset + len(data)]
        return super().write(span, offset, data) or self.upset(span.start + offset, before)

    def erase(self, span: range, offset: int, size: int) -> int:
        self.chip.fragile = STORAGE if self.target == "erase" else range(0)
        before = self.content(span)[offset : offset + size]
        return super().erase(span, offset, size) or self.upset(span.start + offset, before)


def state(board: Board) -> State:
    out, found = board.buffer(32), {}
    for key in range(KEYS):
        if (length := board.call("prefs_get", key, out)) != -Errno.ENOENT:
            found[key] = out.read(length)
    return found


def restart(board: Board) -> None:
    board.reboot()
    expect_equal(board.call("prefs_init"), 0, "the result of prefs_init")


def changed(before: State, key: int, value: bytes) -> State:
    return {k: v for k, v in (before | {key: value}).items() if v}


def change(board: Board, before: State, key: int, value: bytes) -> State:
    arguments = ("prefs_set", key, value, len(value)) if value else ("prefs_delete", key)
    expect_equal(board.call(*arguments), 0, f"the result of changing key {key}")
    return changed(before, key, value)


@check("F8")
def keeps_values(board: Board) -> None:
    restart(board)
    wanted = change(board, {}, 3, b"")
    values = [b"\xff" * 32, b"\0", b"seven b", b"", b"\xff" * 9, bytes(range(32)), b"x" * 31]
    for step in range(36):
        wanted = change(board, wanted, step % KEYS, values[step % 7])
        if step % 6 == 5:
            expect_equal(state(board), wanted, "the store")
            restart(board)
    expect_equal(state(board), wanted, "the store after a reset")


@check("E8")
def refuses_bad_arguments(board: Board) -> None:
    restart(board)
    for key, length in ((KEYS, 4), (256, 4), (0, 0), (0, 33)):
        result = board.call("prefs_set", key, bytes(33), length)
        expect_equal(result, -Errno.EINVAL, f"the result for key {key} with {length} bytes")


@check("A7")
def spares_the_flash(board: Board) -> None:
    for step in range(40):
        restart(board)
        change(board, {}, step % 2, step.to_bytes(4))
    erases = sum(board.model(Flash).chip.erase_counts[STORAGE.start // PAGE :])
    expect(erases <= 6, f"40 small changes took {erases} erases")


@stress("E3")
def survives_power_loss(board: Board) -> None:
    # After a torn erase, it takes a page full of changes to come back to that page.
    target, cuts, further = board.choose([("write", 26, 1), ("erase", 8, 13)])
    board.model(Pages).target = target
    steps = [(key, bytes([key]) * 32) for key in range(KEYS)] + [(2, b"")]
    steps += [(4 + step % 2, bytes([0x40 + step]) * 32) for step in range(16)]
    old: State = {}
    new = old
    restart(board)
    with board.each_power_cut(cuts):
        for key, value in steps:
            new = changed(old, key, value)
            old = change(board, old, key, value)
    restart(board)
    found = state(board)
    expect(found in (old, new), f"the store holds {found}, neither its old nor its new state")
    for step in range(further):
        found = change(board, found, 0, bytes([0x80 + step]) * 32)
    restart(board)
    expect_equal(state(board), found, "the store after further changes")


@stress("E7")
def survives_flash_errors(board: Board) -> None:
    flash, dice = board.model(Pages), random.Random(1)
    # What each key may hold: its acknowledged state, then those of failed calls since.
    allowed = {key: [b""] for key in range(KEYS)}

    def attempt(key: int, value: bytes) -> bool:
        arguments = ("prefs_set", key, value, len(value)) if value else ("prefs_delete", key)
        armed = flash.dice
        result = board.call(*arguments)
        expect(not result or (armed and not flash.dice), f"{result} came without a flash error")
        allowed[key] = [*allowed[key], value] if result else [value]
        flash.dice = None
        return not result

    def audit(when: str) -> None:
        found = state(board)
        for key, values in allowed.items():
            value = found.get(key, b"")
            detail = f"{when}, key {key} holds {value.hex() or 'nothing'}"
            expect(value in values, f"{detail}; acknowledged was {values[0].hex() or 'nothing'}")

    restart(board)
    for _ in range(110):
        key, flash.dice = dice.randrange(KEYS), dice
        if attempt(key, dice.randbytes(dice.choice([0, 4, 32, 32, 32]))):
            continue
        audit("after a flash error")
        # The caller puts the old value back, or goes on to something else.
        if dice.random() < 0.4:
            attempt(key, allowed[key][0])
        else:
            attempt(dice.randrange(KEYS), dice.randbytes(2))
        restart(board)
        audit("after a flash error, a successful change and a reset")
