import zlib

from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.grading.sdk.zephyr.threads import spawn
from embedeval_dagster.scenario import (
    Board,
    Errno,
    Model,
    Thread,
    api,
    check,
    expect,
    expect_equal,
    stress,
)


def stored(offset: int, length: int) -> bytes:
    return bytes(at * 37 % 251 for at in range(offset, offset + length))


def line(offset: int, length: int) -> str:
    return f"{stored(offset, length).hex()}*{zlib.crc32(stored(offset, length)):08x}\n"


class Port(Model):
    text = ""
    appetite = 1000

    @api(isr=False, fails=-Errno.EIO)
    def store_read(self, offset: int, buffer: int, length: int) -> int:
        self.board.memory.read(buffer, length)
        self.board.memory.write(buffer, stored(offset, length))
        return 0

    @api(isr=False)
    def port_write(self, text: int, length: int) -> int:
        self.board.sleep(100)
        taken = self.board.memory.read(text, min(length, self.appetite))
        self.text += taken.decode("latin-1")
        return len(taken)


def send(board: Board, offset: int, length: int) -> Thread:
    board.model(Heap).capacity = 0
    return spawn(board, lambda: board.call("dump_send", offset, length), 5, stack_size=320)


@check("C4")
def fits_its_budget(board: Board) -> None:
    used = board.image.ram_bytes
    expect(used <= 64, f"the variables take {used} bytes of RAM")


@check("C2")
def sends_a_line(board: Board) -> None:
    length = board.choose([0, 1, 64, 701], "length")
    expect_equal(board.join(send(board, 70_000, length)), [0], "the result")
    expect_equal(board.model(Port).text, line(70_000, length), "the line")


@stress("E5")
def two_threads_share_a_slow_port(board: Board) -> None:
    port = board.model(Port)
    port.appetite = 3
    board.join(send(board, 0, 40), send(board, 100, 40))
    wanted = sorted([line(0, 40), line(100, 40)])
    expect_equal(sorted(port.text.splitlines(keepends=True)), wanted, "the list of lines")


@stress("E2")
def read_error_ends_the_line(board: Board) -> None:
    port = board.model(Port)
    with board.each_failure("store_read", most=3) as failure:
        results = board.join(send(board, 0, 100))
    if failure.struck:
        expect_equal(results, [-Errno.EIO], "the result")
        ended = port.text.endswith("!\n") and stored(0, 100).hex().startswith(port.text[:-2])
        expect(ended, f"the broken line ends with {port.text[-20:]!r}")
    expect_equal(board.join(send(board, 0, 1)), [0], "the result of the next call")
