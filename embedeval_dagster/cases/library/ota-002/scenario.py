import hashlib
import random
from itertools import pairwise

from embedeval_dagster.grading.sdk.zephyr.flash import SLOT1, Flash
from embedeval_dagster.grading.sdk.zephyr.mcuboot import NONE, TEST, Mcuboot
from embedeval_dagster.scenario import Board, check, expect, expect_equal, stress

IMAGE, OTHER = random.Random(1).randbytes(603), random.Random(2).randbytes(530)
LONG = random.Random(3).randbytes(1700)


def begin(board: Board, image: bytes) -> int:
    digest = board.buffer(hashlib.sha256(image).digest())
    result = board.call("download_begin", len(image), digest)
    digest.write(bytes(32))
    return result


def chunk(board: Board, image: bytes, start: int, stop: int) -> int:
    return board.call("download_chunk", start, image[start:stop], len(image[start:stop]))


def send(board: Board, image: bytes, *spans: tuple[int, int]) -> None:
    for span in spans:
        expect_equal(chunk(board, image, *span), 0, f"the result for bytes {span}")


def installs(board: Board, image: bytes) -> None:
    expect_equal(board.call("download_finish"), 0, "the result of download_finish")
    expect(board.model(Flash).content(SLOT1).startswith(image), "the slot holds other bytes")
    expect_equal(board.model(Mcuboot).swap_type(), TEST, "the swap type")


def resume(board: Board, image: bytes, acknowledged: int = 0) -> int:
    start = begin(board, image)
    expect(0 <= start <= len(image), f"download_begin returned {start}")
    expect(acknowledged - start <= 1024, f"after {acknowledged} bytes, it went back to {start}")
    held = board.model(Flash).content(SLOT1).startswith(image[:start])
    expect(held, f"it resumed at {start}, but the slot does not hold the bytes before that")
    return start


def download(board: Board, image: bytes) -> None:
    start = resume(board, image)
    edges = [start, *(edge for edge in (301, len(image)) if edge > start)]
    send(board, image, *pairwise(edges))
    installs(board, image)


def refuses_to_finish(board: Board, why: str) -> None:
    expect(board.call("download_finish") < 0, f"download_finish succeeded {why}")
    expect_equal(board.model(Mcuboot).swap_type(), NONE, f"the swap type {why}")


@check("A7")
def downloads_into_a_used_slot(board: Board) -> None:
    board.model(Flash).fill(SLOT1, bytes(len(SLOT1)))
    download(board, IMAGE)
    if (start := resume(board, IMAGE)) < len(IMAGE):
        send(board, IMAGE, (start, start + 1))
    download(board, OTHER)


@check("E5")
def takes_repeated_chunks(board: Board) -> None:
    begin(board, IMAGE)
    send(board, IMAGE, (0, 3), (0, 3), (3, 100), (50, 515), (8, 20), (513, 603), (600, 603))
    installs(board, IMAGE)


@check("C1")
def refuses_what_does_not_fit(board: Board) -> None:
    refuses_to_finish(board, "without a download")
    expect(begin(board, bytes(7681)) < 0, "an image that reaches the trailer's page was taken")
    expect_equal(begin(board, bytes(7680)), 0, "the result for the largest image")
    begin(board, IMAGE)
    send(board, IMAGE, (0, 100))
    for offset, length in ((101, 8), (100, 504), (2**32 - 4, 8), (50, 2**32 - 8)):
        result = board.call("download_chunk", offset, bytes(504), length)
        expect(result < 0, f"{length} bytes at {offset} were taken")
    refuses_to_finish(board, "with bytes missing")


@check("E9")
def keeps_the_fallback_image(board: Board) -> None:
    board.model(Flash).fill(SLOT1, OTHER)
    board.model(Mcuboot).confirmed = False
    expect(begin(board, IMAGE) < 0, "a download began while slot 1 held the fallback image")
    expect(board.model(Flash).content(SLOT1).startswith(OTHER), "the fallback image was damaged")
    expect(not board.model(Mcuboot).confirmed, "the image on trial was confirmed")


class Worn(Flash):
    stuck = False

    def write(self, span: range, offset: int, data: bytes) -> int:
        result = super().write(span, offset, data)
        if self.stuck and span.start + offset <= SLOT1.start + 77 < span.start + offset + len(data):
            self.chip.cells[SLOT1.start + 77], self.stuck = 0xFF, False
        return result


@stress("E4")
def verifies_the_flash(board: Board) -> None:
    board.model(Worn).stuck = True
    begin(board, IMAGE)
    chunk(board, IMAGE, 0, len(IMAGE))
    if board.call("download_finish") == 0:
        held = board.model(Flash).content(SLOT1).startswith(IMAGE)
        expect(held, "download_finish succeeded with a wrong byte in flash")
    else:
        expect_equal(board.model(Mcuboot).swap_type(), NONE, "the swap type after an error")
        download(board, IMAGE)


@stress("E7")
def carries_on_after_a_failed_write(board: Board) -> None:
    begin(board, IMAGE)
    with board.each_failure("flash_write", "nvs_write", most=8):
        for span in ((0, 13), (13, 520), (520, 603)):
            if chunk(board, IMAGE, *span):
                send(board, IMAGE, span)
    installs(board, IMAGE)


@stress("E3")
def never_boots_a_mixture(board: Board) -> None:
    download(board, OTHER)
    with board.each_power_cut(8):
        begin(board, IMAGE)
        chunk(board, IMAGE, 0, 520)
    intact = board.model(Flash).content(SLOT1).startswith(OTHER)
    expect(intact or board.model(Mcuboot).swap_type() == NONE, "a damaged image is due to boot")


@stress("E3")
def resumes_after_power_loss(board: Board) -> None:
    acknowledged = 1250
    begin(board, LONG)
    send(board, LONG, (0, acknowledged))
    board.reboot()
    with board.each_power_cut(5):
        send(board, LONG, (resume(board, LONG, acknowledged), 1605))
        acknowledged = 1605
    send(board, LONG, (resume(board, LONG, acknowledged), len(LONG)))
    installs(board, LONG)


@stress("C6")
def resumes_only_what_is_there(board: Board) -> None:
    begin(board, LONG)
    send(board, LONG, (0, 1100))
    with board.each_failure("nvs_write", "nvs_read", most=4):
        if (start := begin(board, OTHER)) >= 0:
            chunk(board, OTHER, start, 520)
    board.reboot()
    resume(board, LONG)


@stress("C6")
def knows_that_the_slots_were_swapped(board: Board) -> None:
    flash = board.model(Flash)
    begin(board, LONG[:1100])
    send(board, LONG, (0, 1100))
    if board.choose([True, False], "power cuts:"):
        flash.chip.fragile = range(0)
        with board.each_power_cut():
            board.call("download_finish")
    else:
        with board.each_failure("nvs_write"):
            board.call("download_finish")
    if board.model(Mcuboot).swap_type() == TEST:
        # The new image has been confirmed since, and slot 1 holds the one before it.
        flash.fill(SLOT1, OTHER.ljust(len(SLOT1), b"\xff"))
    board.reboot()
    resume(board, LONG[:1100])
