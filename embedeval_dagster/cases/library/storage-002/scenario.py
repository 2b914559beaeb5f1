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


def from_the_field(board: Board) -> None:
    keys(board).update(
        ntp_server=NEIGHBOUR,
        host=(STRING, OLD[0] + b"\0"),
        port=(INTEGERS["u16"], OLD[2].to_bytes(2, "little")),
        token=(STRING, OLD[1] + b"\0"),
    )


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


@stress("E3")
def two_power_cuts(board: Board) -> None:
    from_the_field(board)
    second = board.choose([None, SECOND_SAVED], "second change to")
    with board.each_power_cut():
        change(board, FIRST)
    before = load(board, OLD, FIRST)
    with board.each_power_cut():
        change(board, second)
    load(board, before, second)
    change_for_good(board, second)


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
    load(board, to, OLD if failed else to)
    expect_code(change(board, to), Err.OK, "the repeated call")
    load(board, to)
    expect(board.ledger.count("NVS handle") <= 1, "NVS handles pile up")
