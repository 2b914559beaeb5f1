from embedeval_dagster.grading.sdk.freertos.callers import initialise, occupy
from embedeval_dagster.grading.sdk.freertos.kernel import Kernel
from embedeval_dagster.scenario import MS, SECOND, Board, Model, Thread, check, expect, stress


class Table(Model):
    def setup(self) -> None:
        self.holders: list[str] = []
        initialise(self.board, "table_lock_init")

    def use(self, role: str, at: int, hold: int, timeout: int = 100, priority: int = 2) -> Thread:
        """A task that locks `at` ms from now. It gives whether it got the lock, and when, in ms."""
        board = self.board

        def run() -> tuple[bool, float]:
            board.sleep(at * MS)
            got = bool(board.call(f"table_{role}_lock", timeout, within=SECOND) & 0xFF)
            outcome = got, board.now / MS
            expect(board.context.waits < 12, f"table_{role}_lock() polls")
            if got:
                self.holders.append(role)
                shared = "write" not in self.holders or len(self.holders) == 1
                expect(shared, f"the lock was held for {' and '.join(self.holders)} at once")
                board.sleep(hold * MS)
                self.holders.remove(role)
                board.call(f"table_{role}_unlock")
            return outcome

        return board.spawn(run, priority)

    def expect(self, task: Thread, who: str, admitted: bool, at: int) -> None:
        got, when = self.board.join(task)[0]
        verbs = ("gave up", "was admitted")
        expect(
            got == admitted and at - 1.1 <= when <= at + 3,
            f"{who} {verbs[got]} at {when:.1f} ms; by the rules it {verbs[admitted]} at {at} ms",
        )

    def expect_sound(self) -> None:
        """It is free, and no grant is left over."""
        for first, second in (("write", "read"), ("read", "write")):
            results = self.board.join(self.use(first, 0, 4, 0), self.use(second, 1, 0, 2))
            expect(results[0][0], f"nobody holds the lock, yet it cannot be had to {first}")


@check("F8")
def readers_share_and_writers_do_not(board: Board) -> None:
    table = board.model(Table)
    readers = [table.use("read", at, 30) for at in (0, 1, 2)]
    writer = table.use("write", 5, 20)
    late = [table.use("read", 40 + n, 20, priority=1 + n) for n in range(3)]
    for at, reader in enumerate(readers):
        table.expect(reader, "a reader", True, at)
    table.expect(writer, "the writer", True, 32)
    for reader in late:
        table.expect(reader, "a reader behind the writer", True, 52)
    table.expect_sound()


@stress("D9")
def waiting_writers_go_first(board: Board) -> None:
    table = board.model(Table)
    table.use("read", 0, 10)
    table.use("write", 2, 10)
    table.use("write", 4, 10)
    table.expect(table.use("read", 6, 1, priority=5), "a reader behind two writers", True, 30)


@stress("B2")
def timeouts_count_from_the_call(board: Board) -> None:
    board.model(Kernel).wrap_in(15)
    table = board.model(Table)
    table.use("read", 0, 60)
    table.use("write", 1, 1, timeout=11)
    writer, reader = table.use("write", 2, 1, timeout=30), table.use("read", 3, 1, timeout=20)
    table.expect(reader, "a reader", False, 23)
    table.expect(writer, "a writer", False, 32)


@stress("D7")
def readers_go_on_when_a_writer_gives_up(board: Board) -> None:
    table = board.model(Table)
    table.use("read", 0, 60)
    writers = [table.use("write", 2, 1, timeout=8), table.use("write", 3, 1, timeout=17)]
    for reader in [table.use("read", 5, 10, priority=3), table.use("read", 6, 10)]:
        table.expect(reader, "a reader behind writers that gave up", True, 20)
    table.expect(writers[0], "a writer", False, 10)


@stress("D7")
def unlock_races_with_a_timeout(board: Board) -> None:
    table = board.model(Table)
    held, wanted = board.choose((("write", "read"), ("read", "write")))
    holder = table.use(held, 0, 3, priority=1)
    waiter = table.use(wanted, 1, 1, timeout=5)
    board.sleep(2 * MS)
    with board.anywhere(lambda: occupy(board, 7, 5 * MS), "5 ms of other work", most=8):
        board.join(holder)
    board.join(waiter)
    table.expect_sound()


@stress("D7")
def unlock_falls_inside_a_lock_call(board: Board) -> None:
    table = board.model(Table)
    held, wanted = board.choose((("write", "read"), ("read", "write")))
    released: list[float] = []

    def hold() -> None:
        board.call(f"table_{held}_lock", 0)
        board.wait(lambda: released, None)
        board.call(f"table_{held}_unlock")

    holder = board.spawn(hold, 5)
    board.sleep(MS)
    waiter = table.use(wanted, 0, 0, timeout=8)
    with board.anywhere(lambda: released.append(board.now / MS), "unlock", by=15 * MS, most=30):
        got, when = board.join(waiter)[0]
    board.join(holder)
    expect(released[0] > 5 or (got and when < 5), "a waiting task slept through the unlock")
    table.expect_sound()
