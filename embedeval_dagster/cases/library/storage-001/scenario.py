from contextlib import suppress
from random import Random

from embedeval_dagster.grading.sdk.cmsis.nor import NorDriver
from embedeval_dagster.scenario import (
    Board,
    Errno,
    Failure,
    Reset,
    api,
    check,
    expect,
    expect_equal,
    stress,
)

VALVES, PROMISED = range(3), 8


class Device(NorDriver):
    """The flash, and an account of the positions that each valve may have."""

    pages, page_size, unit = 2, 128, 8
    storing = cuts_power = False
    risk = 0.0
    faults = stores_promised = last_page = 0

    def setup(self) -> None:
        super().setup()
        self.random = Random(1)
        self.allowed: list[list[int | None]] = [[None] for _ in VALVES]

    def fails(self, offset: int, data: bytes | None) -> bool:
        """Faults favour erases, and the move to another page."""
        page, self.last_page = self.last_page, offset // self.page_size
        delicate = data is None or page != self.last_page or offset % self.page_size == 0
        if not self.risk or self.random.random() >= max(self.risk, 0.5 * delicate):
            return False
        self.faults, self.stores_promised = self.faults + 1, 0
        self.leave_unfinished(offset, data, self.random)
        if self.cuts_power:
            raise Reset("power was lost")
        return True

    @api()
    def nor_program(self, offset: int, source: int, size: int) -> int:
        failed = self.fails(offset, self.board.memory.read(source, size))
        return -Errno.EIO if failed else super().nor_program(offset, source, size)

    @api()
    def nor_erase(self, offset: int) -> int:
        if self.storing:
            raise Failure("erase_in_store", "F8", "position_store() erased a page")
        return -Errno.EIO if self.fails(offset, None) else super().nor_erase(offset)

    def attempt(self, function: str, *arguments: int) -> int | None:
        """The function's result, or None once the device is up again after a power cut."""
        self.storing = function == "position_store"
        with suppress(Reset):
            return self.board.call(function, *arguments)
        self.restart()
        return None

    def restart(self) -> "Device":
        risk, self.risk, self.storing = self.risk, 0, False
        self.board.reboot()
        self.board.call("position_init")
        self.risk = risk
        return self

    def store(self, valve: int, position: int) -> None:
        saved = self.attempt("position_store", valve, position) == 0
        expect(saved or self.stores_promised <= 0, "one of the eight stores after a tidy failed")
        self.stores_promised -= 1
        self.allowed[valve] = [position] if saved else [*self.allowed[valve], position]

    def tidy(self) -> None:
        faults = self.faults
        result = self.attempt("position_tidy")
        if self.faults == faults:
            expect_equal(result, 0, "the result of position_tidy() with the flash working")
        if result == 0:
            self.stores_promised = PROMISED

    def expect_positions(self) -> None:
        self.storing, out = False, self.board.buffer(4)
        for valve, allowed in enumerate(self.allowed):
            found = out.value("i") if self.board.call("position_load", valve, out) & 1 else None
            wanted = " or ".join(map(str, allowed))
            expect(found in allowed, f"valve {valve} is at {found}, not {wanted}")

    def move(self) -> None:
        """One valve is much busier than the rest, and often goes back to where it was."""
        valve = self.random.choices(VALVES, weights=(1, 12, 2))[0]
        fresh = self.random.randrange(-(2**31), 2**31)
        earlier = self.random.choice(self.allowed[valve])
        self.store(valve, fresh if earlier is None or self.random.random() < 0.85 else earlier)


@check("F8")
def keeps_any_position(board: Board) -> None:
    device = board.model(Device).restart()
    device.expect_positions()
    for index, position in enumerate((-1, 0, 5, -1, -(2**31), 5, 2**31 - 1, -1)):
        device.tidy()
        device.store(index % 3, position)
        device.expect_positions()
        device.restart().expect_positions()


@check("A7")
def spares_the_flash(board: Board) -> None:
    device = board.model(Device).restart()
    for index in range(80):
        device.tidy()
        device.store(index % 3 if index < 40 else 1, 1000 + index)
        device.restart()
    device.expect_positions()
    erases = sum(device.flash.erase_counts)
    expect(erases <= 2 + 80 // 10, f"80 stores took {erases} erases")


@check("E6")
def has_room_after_a_tidy_and_keeps_positions_without_one(board: Board) -> None:
    device = board.model(Device).restart()
    for stores in (3, 8, 8, 5, 8, 7, 8, 40, 8):
        device.tidy()
        for _ in range(stores):
            device.move()
        device.restart().expect_positions()


def live_through_faults(board: Board, cuts_power: bool) -> None:
    device = board.model(Device).restart()
    device.cuts_power = cuts_power
    for risk, calls in [(0, 4), (0.1, 14), (0.9, 30), (0, 9), (0.3, 14), (0.1, 14)] * 3:
        device.risk = 0
        device.tidy()
        device.risk = risk
        for _ in range(calls):
            faults = device.faults
            if device.random.random() < 0.25:
                device.tidy()
            else:
                device.move()
            if device.faults != faults and device.random.random() < 0.4:
                device.expect_positions()
        device.restart().expect_positions()


@stress("E3")
def survives_power_loss(board: Board) -> None:
    live_through_faults(board, cuts_power=True)


@stress("E1")
def survives_failed_operations(board: Board) -> None:
    live_through_faults(board, cuts_power=False)
