from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.ota import SLOT_SIZE, Ota, app_image
from embedeval_dagster.grading.sdk.esp_idf.outcomes import (
    attempt,
    expect_code,
    succeed,
)
from embedeval_dagster.scenario import Board, check, expect, stress

PRESENT, NEW, NEWER = (app_image("boiler", version) for version in ("1.0", "1.1", "1.2"))
FOREIGN = app_image("boiler-xl", "1.1")
# (start, end) of each chunk. The project name is at 80.
CHUNKS = ((0, 1), (0, 84), (84, 300), (20, 60), (84, 300), (250, 900), (900, 1024), (900, 1024))


class Device(Ota):
    def setup(self) -> None:
        super().setup()
        self.install(PRESENT)
        self.allowed = [PRESENT]

    def changed(self) -> None:
        expect(
            self.would_boot() in self.allowed,
            "a reset now would start an image that update_finish() has not accepted",
        )


def chunk(board: Board, image: bytes, start: int, end: int) -> int:
    return attempt(board, "update_chunk", start, image[start:end], end - start)


def send(board: Board, image: bytes) -> list[int]:
    begun = attempt(board, "update_begin", len(image))
    return [begun, *(chunk(board, image, *span) for span in CHUNKS)]


def finish(board: Board, image: bytes) -> int:
    board.model(Device).allowed.append(image)
    return attempt(board, "update_finish")


def install(board: Board, image: bytes) -> None:
    for result in send(board, image):
        expect_code(result, Err.OK, "a step of a good update")
    expect_code(finish(board, image), Err.OK, "update_finish()")
    expect(board.model(Device).would_boot() == image, "a reset would not start the new image")


def expect_no_update(board: Board) -> None:
    expect(chunk(board, NEW, 0, 1024), "a chunk was taken with no update under way")
    expect(attempt(board, "update_finish"), "update_finish() succeeded with no update under way")


@check("F8")
def installs_an_update(board: Board) -> None:
    expect_no_update(board)
    install(board, NEW)


@check("E8")
def refuses_what_does_not_fit(board: Board) -> None:
    for size in (SLOT_SIZE + 1, 2**32 - 2, 2**32 - 1):
        expect(attempt(board, "update_begin", size), f"an image of {size} bytes was not refused")
    succeed(board, "update_begin", len(NEW))
    expect_code(chunk(board, NEW, 0, 500), Err.OK, "the first chunk")
    for offset, length in ((501, 10), (500, 525), (2**32 - 8, 600)):
        result = attempt(board, "update_chunk", offset, bytes(length), length)
        expect_code(result, Err.INVALID_ARG, f"a chunk of {length} bytes at {offset}")
    expect_code(chunk(board, NEW, 500, 1024), Err.OK, "the last chunk")
    expect_code(finish(board, NEW), Err.OK, "update_finish()")


@check("E4")
def refuses_bad_images(board: Board) -> None:
    images = {
        "foreign": FOREIGN,
        "damaged": NEW[:700] + bytes(4) + NEW[704:],
        "incomplete": NEW + bytes(16),
    }
    kind = board.choose(list(images))
    send(board, images[kind])
    expect(attempt(board, "update_finish"), f"an image was accepted that is {kind}")
    expect_no_update(board)
    install(board, NEW)
    board.ledger.expect_empty("OTA handle")


@stress("E3")
def second_update_before_the_reset(board: Board) -> None:
    install(board, NEW)
    second = board.choose([FOREIGN, NEWER])
    with board.each_failure("esp_ota_set_boot_partition"):
        send(board, second)
    if second is FOREIGN:
        expect(attempt(board, "update_finish"), "another product's image was accepted")
    install(board, NEWER)


@stress("E7")
def failures_end_the_update(board: Board) -> None:
    succeed(board, "update_begin", len(NEWER))
    chunk(board, NEWER, 0, 400)
    with board.each_failure() as failure:
        results = [*send(board, NEW), finish(board, NEW)]
    if failure.struck and any(results):
        after = results[next(index for index, result in enumerate(results) if result) :]
        expect(all(after), "the update went on after a failure")
        expect(board.model(Device).would_boot() == PRESENT, "a failed update would be started")
    else:
        expect(board.model(Device).would_boot() == NEW, "a reset would not start the new image")
    install(board, NEWER)
    board.ledger.expect_empty("OTA handle")
