import zlib

from embedeval_dagster.grading.machine.board import Reset
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.nvs import Entry, Nvs
from embedeval_dagster.grading.sdk.esp_idf.ota import SLOT_SIZE, Ota, app_image
from embedeval_dagster.grading.sdk.esp_idf.outcomes import attempt, expect_code
from embedeval_dagster.scenario import Board, Model, check, expect, stress

PRESENT, NEW, OTHER = (
    app_image("boiler", version, size) for version, size in (("1", 8192), ("2", 8192), ("3", 5200))
)
FOREIGN = app_image("boiler-xl", "2", 5200)


class Server(Model):
    persistent = True

    def setup(self) -> None:
        self.allowed = [PRESENT]
        self.acknowledged = self.nvs_writes = 0


class Device(Ota):
    def setup(self) -> None:
        super().setup()
        if not self.would_boot():
            self.install(PRESENT)

    def changed(self) -> None:
        expect(
            self.would_boot() in self.board.model(Server).allowed,
            "a reset now would start an image that update_finish() has not accepted",
        )
        if self.board.power_fails("after a flash operation"):
            raise Reset


class CountedNvs(Nvs):
    def change(self, handle: int, key: str, entry: Entry | None) -> int:
        self.board.model(Server).nvs_writes += entry is not None
        return super().change(handle, key, entry)


def begin(board: Board, image: bytes) -> int | None:
    out = board.buffer(4)
    if attempt(board, "update_begin", zlib.crc32(image), len(image), out):
        return None
    device, offset = board.model(Device), out.value()
    expect(
        offset <= len(image) and device.slots[device.spare].startswith(image[:offset]),
        f"update_begin() resumed at {offset}, but the spare slot does not hold that much of it",
    )
    running = device.slots[device.running]
    expect(running.startswith(device.would_boot() or b"?"), "an earlier image was not withdrawn")
    return offset


def chunk(board: Board, image: bytes, start: int, end: int) -> int:
    piece = image[start:end]
    if not (result := attempt(board, "update_chunk", start, piece, len(piece))):
        board.model(Server).acknowledged = start + len(piece)
    return result


def send(board: Board, image: bytes, start: int | None, end: int = 0, step: int = 1000) -> bool:
    return start is not None and not any(
        chunk(board, image, at, at + step) for at in range(start, end or len(image), step)
    )


def finish(board: Board, image: bytes) -> int:
    board.model(Server).allowed.append(image)
    return attempt(board, "update_finish")


def install(board: Board, image: bytes, acknowledged: int = 0, step: int = 1000) -> None:
    offset = begin(board, image)
    expect(offset is not None, "update_begin() refused a good image")
    expect(
        acknowledged - (offset or 0) <= 4096,
        f"{acknowledged} bytes were acknowledged, but the update resumed at {offset}",
    )
    expect(send(board, image, offset, step=step), "a chunk of a good update was refused")
    expect_code(finish(board, image), Err.OK, "update_finish()")
    expect(board.model(Device).would_boot() == image, "a reset would not start the new image")


def expect_no_update(board: Board) -> None:
    expect(chunk(board, NEW, 0, 1024), "a chunk was taken with no update under way")
    expect(attempt(board, "update_finish"), "update_finish() succeeded with no update under way")


@check("F8")
def installs_an_update(board: Board) -> None:
    expect_no_update(board)
    begin(board, NEW)
    for span in ((0, 1), (0, 84), (84, 300), (20, 60), (84, 300), (250, 900)):
        expect_code(chunk(board, NEW, *span), Err.OK, f"the chunk of bytes {span}")
    expect(send(board, NEW, 899, step=128), "a chunk of a good update was refused")
    expect_code(chunk(board, NEW, 8000, 8192), Err.OK, "a repeat of the last bytes")
    expect_code(finish(board, NEW), Err.OK, "update_finish()")
    expect(board.model(Device).would_boot() == NEW, "a reset would not start the new image")
    writes = board.model(Server).nvs_writes
    expect(writes <= 24, f"an image of 8 KiB cost {writes} writes to NVS")


@check("E8")
def refuses_what_does_not_fit(board: Board) -> None:
    for size in (SLOT_SIZE + 1, 2**32 - 2, 2**32 - 1):
        result = attempt(board, "update_begin", 7, size, board.buffer(4))
        expect(result, f"an image of {size} bytes was not refused")
    expect(send(board, OTHER, begin(board, OTHER), 5000), "a chunk of a good update was refused")
    for offset, length in ((5001, 10), (5000, 201), (2**32 - 8, 600)):
        result = attempt(board, "update_chunk", offset, bytes(length), length)
        expect_code(result, Err.INVALID_ARG, f"a chunk of {length} bytes at {offset}")
    expect_code(chunk(board, OTHER, 5000, 5200), Err.OK, "the last chunk")
    expect_code(finish(board, OTHER), Err.OK, "update_finish()")


@check("E4")
def refuses_bad_images(board: Board) -> None:
    kind = board.choose(["foreign", "damaged", "incomplete"])
    if kind == "foreign":
        send(board, FOREIGN, begin(board, FOREIGN), 5000)
        board.reboot()
        send(board, FOREIGN, begin(board, FOREIGN))
    else:
        sent = NEW[:700] + bytes(4) + NEW[704:] if kind == "damaged" else NEW[:-16]
        send(board, sent, begin(board, NEW))
    expect(attempt(board, "update_finish"), f"an image was accepted that is {kind}")
    expect_no_update(board)
    install(board, NEW)
    board.ledger.expect_empty("OTA handle")


@check("E7")
def resumes_again_and_again(board: Board) -> None:
    image, server = app_image("boiler", "4", 3 * 4096 + 900), board.model(Server)
    resets = board.choose([True, False], "with resets:")
    for end in (4096, 5000, 9000, len(image)):
        offset = begin(board, image)
        expect(server.acknowledged - (offset or 0) <= 4096, f"the update fell back to {offset}")
        expect(send(board, image, offset, end, 1024), "a chunk of a good update was refused")
        if resets:
            board.reboot()
    install(board, image, server.acknowledged)


@stress("E3")
def power_fails_during_an_update(board: Board) -> None:
    server, finishing = board.model(Server), False
    with board.each_power_cut():
        send(board, NEW, begin(board, NEW))
        finishing = True
        finish(board, NEW)
    install(board, NEW, 0 if finishing else server.acknowledged, 1024)


@stress("C6")
def another_image_comes_between(board: Board) -> None:
    send(board, NEW, begin(board, NEW), 6000)
    faults = board.each_power_cut if board.choose([True, False], "cuts:") else board.each_failure
    with faults():
        send(board, OTHER, begin(board, OTHER), 1000)
    board.reboot()
    begin(board, board.choose([NEW, OTHER]))


@stress("E3")
def second_update_before_the_reset(board: Board) -> None:
    install(board, OTHER)
    with board.each_failure("esp_ota_set_boot_partition"):
        send(board, FOREIGN, begin(board, FOREIGN))
    attempt(board, "update_finish")
    install(board, OTHER)


@stress("E7")
def failures_end_the_update(board: Board) -> None:
    with board.each_failure():
        accepted = send(board, OTHER, begin(board, OTHER), step=1024) and not finish(board, OTHER)
    wanted = OTHER if accepted else PRESENT
    expect(board.model(Device).would_boot() == wanted, "a reset would start the wrong image")
    if not accepted:
        expect_no_update(board)
        install(board, OTHER, step=1024)
    board.ledger.expect_empty("OTA handle")
    expect(board.ledger.count("NVS handle") <= 1, "NVS handles pile up")
