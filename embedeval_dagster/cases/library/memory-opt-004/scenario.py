from functools import partial
from random import Random

from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.scenario import MS, Board, Errno, check, expect, expect_equal, stress

LEAF, BOX, SET = 0x04, 0x30, 0x31


def element(tag: int, value: bytes = b"") -> bytes:
    size = len(value)
    header = [size] if size < 0x80 else [0x81, size] if size < 0x100 else [0x82, *divmod(size, 256)]
    return bytes([tag, *header]) + value


def nested(depth: int, core: bytes, sibling: bytes = b"") -> bytes:
    for _ in range(depth):
        core = element(BOX, core) + sibling
    return core


def opened(tag: int, value: bytes = b"") -> bytes:
    return bytes([tag, 0x80]) + value + bytes(2)


def family(message: bytes) -> list[tuple[int, int]] | None:
    """Each element's (parent, tag), or None if the message is malformed."""
    pairs, at, around = [], 0, [(0, len(message), False)]
    while around:
        parent, end, is_open = around[-1]
        if message[at : min(at + 2, end)] == bytes(2) if is_open else at == end:
            at += 2 * is_open
            around.pop()
            continue
        if end - at < 2 or not message[at] or message[at + 1] > 0x82:
            return None
        tag, form = message[at : at + 2]
        start = at + 2 + max(0, form - 0x80)
        size = form if form < 0x80 else int.from_bytes(message[at + 2 : start], "big")
        if start + size > end or (form == 0x80 and not tag & 0x20):
            return None
        pairs.append((parent, tag))
        if tag & 0x20:
            around.append((tag, end if form == 0x80 else start + size, form == 0x80))
        at = start if tag & 0x20 else start + size
    return pairs


def verify(board: Board, message: bytes, parent: int = BOX, tag: int = LEAF) -> None:
    board.model(Heap).capacity = 0
    board.limit_stack(256)
    buffer, pairs = board.buffer(message, align=1), family(message)
    result = board.call("tlv_count", buffer, len(message), parent, tag, within=35 * MS)
    expect(buffer.read() == message, "the message was modified")
    wanted = -Errno.EBADMSG if pairs is None else pairs.count((parent, tag))
    shown = f"{message[:32].hex()}{'...' * (len(message) > 32)}"
    expect_equal(result, wanted, f"the result for {tag:#x} under {parent:#x} in {shown}")
    board.memory.free(buffer)


@check("C4")
def fits_its_budget(board: Board) -> None:
    used = board.image.ram_bytes
    expect(used <= 32, f"the variables take {used} bytes of RAM")


@check("F8")
def counts_at_every_depth(board: Board) -> None:
    for text in (
        *("", "0400 3000 0402 0400", "3008 3002 0400 3000 0400 0400", "30820005 0481 02ffff a100"),
        *("3080 0402 0000 3180 0400 0000 0400 0000 0400", "3080 3104 3080 0000 0400 0000"),
        "0482 0100" + "30" * 256 + "0400",
    ):
        for parent, tag in ((0, LEAF), (BOX, LEAF), (BOX, BOX), (LEAF, LEAF), (BOX, 0)):
            verify(board, bytes.fromhex(text), parent, tag)


@check("C1")
def rejects_malformed_messages(board: Board) -> None:
    for text in (
        *("04", "0481", "048200", "0401", "0482ffff00", "0480 0000", "0483000000", "0400 04"),
        *("3002 0402 0400", "3001 04 00", "3003 0400 04 00", "3002 0481 00"),
        *("3006 3002 0402 0400", "3004 3004 0400 0400", "3006 3002 0400 0402 0400"),
        *("0000", "3080", "3080 00", "3080 0081 00", "3080 0001 00 0000", "0000 3080", "3002 3080"),
        *("3002 3080 0000", "3080 3002 0000", "3080 3002 0000 0000", "3002 3080 3002 0000"),
    ):
        verify(board, bytes.fromhex(text))


@stress("C1")
def agrees_on_random_and_damaged_messages(board: Board) -> None:
    random = Random(4)

    def sequence(depth: int) -> bytes:
        return b"".join(
            random.choice([element, opened])(random.choice([BOX, SET]), sequence(depth - 1))
            if depth and random.random() < 0.65
            else element(LEAF, random.choice([b"", bytes(2), b"\x30\x80"]))
            for _ in range(random.randint(1, 3))
        )

    for turn in range(80):
        message = bytearray(sequence(4)[:2048])
        if turn % 2:
            message[random.randrange(len(message))] = random.choice([0, 2, LEAF, BOX, 0x80, 0x81])
        verify(board, bytes(message), random.choice([0, BOX, SET]), random.choice([LEAF, BOX]))


@stress("C2")
def accepts_deep_nesting(board: Board) -> None:
    verify(board, nested(540, element(LEAF)), BOX, BOX)
    verify(board, nested(300, b"", sibling=element(LEAF)))


@stress("B1")
def deep_nesting_is_quick(board: Board) -> None:
    verify(board, bytes([BOX, 0x80]) * 512 + bytes(1024), BOX, BOX)
    verify(board, bytes([SET, 0x80]) * 510 + opened(BOX, element(LEAF) * 2) + bytes(1020))
    random = Random(5)
    for depth, forms in ((340, [opened]), (290, [opened, opened, element])):
        message = b""
        for _ in range(depth):
            message = random.choice(forms)(random.choice([BOX, SET]), message + element(LEAF))
        verify(board, message)


@stress("C1")
def finds_a_fault_deep_inside(board: Board) -> None:
    verify(board, nested(150, bytes.fromhex("3002 0402 0400"), sibling=element(LEAF)))
    for tag in (BOX, SET):
        verify(board, bytes([tag, 0x80]) * 1024)


@stress("D2")
def two_threads_count_at_once(board: Board) -> None:
    messages = (opened(BOX, nested(n, b"", element(LEAF))) for n in (2, 3))
    board.race(*(partial(verify, board, message) for message in messages), most=6)
