from embedeval_dagster.grading.sdk.zephyr.bluetooth import Bluetooth
from embedeval_dagster.grading.sdk.zephyr.gatt import INVALID_LENGTH, INVALID_OFFSET, Gatt
from embedeval_dagster.scenario import Board, Model, check, expect, expect_equal, stress

UUID, READ_AND_WRITE = "5e1f0002-7c2a-4b9d-8e31-06d4a9c3f210", 0x0A
LONGEST = b"Second floor, north wing, meeting room 7"


class Phone(Model):
    def setup(self) -> None:
        self.stack, self.gatt = self.board.model(Bluetooth), self.board.model(Gatt)
        self.value = self.gatt.find(UUID, READ_AND_WRITE)
        self.link = self.stack.connect()
        self.link.encrypted = True

    def write(self, data: bytes, offset: int = 0) -> int:
        return int(
            self.stack.received(lambda: self.gatt.write(self.link, self.value, data, offset))
        )

    def read(self, offset: int) -> object:
        return self.stack.received(lambda: self.gatt.read(self.link, self.value, offset))

    def sees(self, label: bytes) -> None:
        for offset in range(0, len(label) + 1, 22):
            expect_equal(self.read(offset), label[offset : offset + 22], f"the read at {offset}")
        expect_equal(shown(self.board), label, "what label_get gives")


def shown(board: Board) -> bytes:
    out = board.buffer(41)
    board.call("label_get", out)
    return out.read().partition(b"\0")[0]


@check("F3")
def reads_and_writes_long_values(board: Board) -> None:
    phone = board.model(Phone)
    phone.sees(b"")
    for data, offset, label in ((LONGEST, 0, LONGEST), (b"!", 6, b"Second!"), (b"", 0, b"")):
        expect_equal(phone.write(data, offset), 0, f"the ATT error for {len(data)} bytes")
        phone.sees(label)


@check("C1")
def refuses_bad_writes(board: Board) -> None:
    phone = board.model(Phone)
    phone.write(b"Hall")
    expect_equal(phone.write(b"x", 5), INVALID_OFFSET, "the ATT error for a gap")
    expect_equal(phone.write(LONGEST + b"x"), INVALID_LENGTH, "the ATT error for 41 bytes")
    expect_equal(phone.write(LONGEST[:37], 4), INVALID_LENGTH, "the ATT error for 37 bytes at 4")
    phone.sees(b"Hall")


@check("F8")
def writing_needs_encryption(board: Board) -> None:
    phone = board.model(Phone)
    phone.link.encrypted = False
    expect(phone.write(b"Hall"), "a write over an open link was accepted")
    phone.sees(b"")


@stress("D3")
def the_display_sees_whole_labels(board: Board) -> None:
    phone = board.model(Phone)
    phone.write(b"Kitchen")

    def rename() -> None:
        phone.stack.receive(lambda: phone.gatt.write(phone.link, phone.value, b"Boiler room"))

    with board.anywhere(rename, "a write", most=20):
        label = shown(board)
    expect(label in (b"Kitchen", b"Boiler room"), f"label_get gave {label!r}")
