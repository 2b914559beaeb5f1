import struct

from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.nvs import INTEGERS, STRING, NvsFlash
from embedeval_dagster.grading.sdk.esp_idf.outcomes import (
    attempt,
    expect_code,
    succeed,
)
from embedeval_dagster.scenario import Board, check, expect, expect_equal, stress

Settings = tuple[bytes, bytes, int] | None

LAYOUT = "64s48sH"
OLD = (b"o" * 63, b"t" * 47, 1883)
FIRST = (b"first.example", b"0123456789-first-secret", 8883)
SECOND_SAVED = (b"second.example", b"second-secret", 443)
NEIGHBOUR = (STRING, b"pool.example\0")


def keys(board: Board) -> dict[str, tuple[int, bytes]]:
    return board.model(NvsFlash).namespaces.setdefault("net", {})


def older_keys(settings: Settings) -> dict[str, tuple[int, bytes]]:
    if not settings:
        return {}
    return {
        "host": (STRING, settings[0] + b"\0"),
        "token": (STRING, settings[1] + b"\0"),
        "port": (INTEGERS["u16"], settings[2].to_bytes(2, "little")),
    }


def older_firmware_sets(board: Board, settings: Settings) -> None:
    for key in older_keys(OLD):
        keys(board).pop(key, None)
    keys(board).update(older_keys(settings))


def expect_older_firmware_finds(board: Board, *allowed: Settings) -> None:
    found = {key: keys(board)[key] for key in older_keys(OLD) if key in keys(board)}
    shown = [data for _, data in found.values()]
    expect(
        (found if len(found) == 3 else {}) in map(older_keys, allowed),
        f"the older firmware would find {shown}, not one of {allowed}",
    )


def from_the_field(board: Board) -> None:
    keys(board).update(older_keys(OLD), ntp_server=NEIGHBOUR)


def try_load(board: Board) -> tuple[int, Settings]:
    out = board.buffer(struct.calcsize(LAYOUT))
    result = attempt(board, "broker_load", out)
    host, token, port = out.unpack(LAYOUT)
    return result, None if result else (host.partition(b"\0")[0], token.partition(b"\0")[0], port)


def load(board: Board, *allowed: Settings) -> Settings:
    result, settings = try_load(board)
    expect_code(result, Err.OK if settings else Err.NOT_FOUND, "broker_load()")
    expect(settings in allowed, f"broker_load() gave {settings}, not one of {allowed}")
    return settings


def change(board: Board, to: Settings) -> int:
    result = (
        attempt(board, "broker_save", struct.pack(LAYOUT, *to))
        if to
        else attempt(board, "broker_forget")
    )
    if result == Err.OK:
        expect_older_firmware_finds(board, to)
        for earlier in {OLD, FIRST, SECOND_SAVED} - {to}:
            expect_gone(board, earlier[1])
    return result


def expect_gone(board: Board, secret: bytes) -> None:
    for key, (_, data) in keys(board).items():
        expect(secret not in data, f"key {key!r} still holds an earlier token")


def change_for_good(board: Board, to: Settings) -> None:
    expect_code(change(board, to), Err.OK, "broker_save()" if to else "broker_forget()")
    board.reboot()
    load(board, to)


@check("F8")
def new_device(board: Board) -> None:
    load(board, None)
    for settings in (None, FIRST, SECOND_SAVED, None):
        change_for_good(board, settings)


@check("F8")
def device_from_the_field(board: Board) -> None:
    from_the_field(board)
    missing = board.choose(["", "host", "port", "token"], "missing key")
    keys(board).pop(missing, None)
    load(board, None if missing else OLD)
    change_for_good(board, board.choose([FIRST, None]))
    expect_equal(keys(board).get("ntp_server"), NEIGHBOUR, "another component's key")


@check("C8")
def shorter_token_leaves_nothing_behind(board: Board) -> None:
    change_for_good(board, FIRST)
    edited = board.buffer(struct.calcsize(LAYOUT))
    succeed(board, "broker_load", edited)
    board.memory.write(edited + 64, b"short\0")
    succeed(board, "broker_save", edited)
    load(board, (FIRST[0], b"short", FIRST[2]))
    expect_gone(board, FIRST[1][6:])


def interrupted(board: Board, before: Settings, to: Settings) -> None:
    with board.each_power_cut():
        change(board, to)
    expect_older_firmware_finds(board, None, OLD, before, to)


def peek(board: Board, *allowed: Settings) -> Settings:
    """What a load would give, without the repairs that it may make."""
    kept = dict(keys(board))
    settings = load(board, *allowed)
    keys(board).clear()
    keys(board).update(kept)
    board.reboot()
    return settings


@stress("E3")
def two_power_cuts(board: Board) -> None:
    from_the_field(board)
    second = board.choose([None, SECOND_SAVED], "second change to")
    interrupted(board, OLD, FIRST)
    before = peek(board, OLD, FIRST)
    interrupted(board, FIRST, second)
    load(board, before, second)
    expect_code(change(board, second), Err.OK, "the repeated call")


@stress("C6")
def older_firmware_runs_after_a_power_cut(board: Board) -> None:
    start, to = board.choose([(OLD, FIRST), (None, FIRST), (OLD, None)], "change")
    older_firmware_sets(board, start)
    interrupted(board, start, to)
    peek(board, start, to)
    for settings in (OLD, (FIRST[0], b"typed-in", 1), None):
        older_firmware_sets(board, settings)
        peek(board, settings)


@stress("E3")
def power_cuts_around_a_factory_reset(board: Board) -> None:
    from_the_field(board)
    interrupted(board, OLD, FIRST)
    older_firmware_sets(board, None)
    interrupted(board, None, SECOND_SAVED)
    load(board, None, SECOND_SAVED)


@stress("E1")
def read_errors_are_returned(board: Board) -> None:
    from_the_field(board)
    stored = board.choose([OLD, FIRST])
    if stored != OLD:
        change_for_good(board, stored)
    with board.each_failure():
        result, settings = try_load(board)
    expect(result != Err.NOT_FOUND, "an error was taken for a device without settings")
    expect(result or settings == stored, f"broker_load() gave {settings}")
    load(board, stored)


@stress("E2")
def failed_change_can_be_repeated(board: Board) -> None:
    from_the_field(board)
    to = board.choose([FIRST, None])
    with board.each_failure():
        failed = change(board, to)
    expect_older_firmware_finds(board, None, OLD, to)
    load(board, to, OLD if failed else to)
    expect_code(change(board, to), Err.OK, "the repeated call")
    load(board, to)
    expect(board.ledger.count("NVS handle") <= 1, "NVS handles pile up")
