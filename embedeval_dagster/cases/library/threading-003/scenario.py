from embedeval_dagster.grading.sdk.freertos.callers import initialise, occupy
from embedeval_dagster.grading.sdk.freertos.kernel import FOREVER, Kernel
from embedeval_dagster.grading.sdk.freertos.semaphores import KernelMutex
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
            left = board.scheduler.current.priority
            expect(left == priority, f"a task of priority {priority} was left at {left:g}")
            return outcome

        return board.spawn(run, priority)

    def expect(self, task: Thread, who: str, admitted: bool, at: int) -> None:
        got, when = self.board.join(task)[0]
        verbs = ("gave up", "was admitted")
        expect(
            got == admitted and at - 1.1 <= when <= at + 3,
            f"{who} {verbs[got]} at {when:.1f} ms; by the rules it {verbs[admitted]} at {at} ms",
        )

    def compute(self, at: int, priority: int) -> Thread:
        """A task that does not use the lock. It gives when it got the CPU, in ms."""
        board = self.board

        def run() -> float:
            board.sleep(at * MS)
            began = board.now / MS
            board.busy_wait(50 * MS)
            return began

        return board.spawn(run, priority)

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
    with board.anywhere(lambda: released.append(board.now / MS), "unlock", by=15 * MS, most=20):
        got, when = board.join(waiter)[0]
    board.join(holder)
    expect(released[0] > 5 or (got and when < 5), "a waiting task slept through the unlock")
    table.expect_sound()


@stress("D9")
def busy_task_does_not_delay_an_urgent_one(board: Board) -> None:
    table = board.model(Table)
    ahead, role = board.choose(
        (
            (("write",), "read"),
            (("read", "read"), "write"),
            (("read", "write"), "read"),
            (("write", "write"), "read"),
        ),
        "tasks ahead, and the urgent one:",
    )
    for at, other in enumerate(ahead):
        table.use(other, at, 10, priority=1 + at)
    table.compute(3, priority=3)
    free_at = 20 if ahead[1:] == ("write",) else 9 + len(ahead)
    arrival = board.choose((5, 14), "it comes at ms")
    # Until it comes, nobody has a claim to run ahead of the busy task.
    due = free_at if arrival == 5 else 14 + 10 * (free_at == 20)
    table.expect(table.use(role, arrival, 1, priority=5), "an urgent task", True, due)


@stress("D9")
def writer_gives_up_behind_a_busy_task(board: Board) -> None:
    table = board.model(Table)
    table.use("read", 0, 80, priority=1)
    table.use("write", 1, 1, timeout=9)
    table.compute(3, priority=3)
    arrival = board.choose((5, 20), "the reader comes at ms")
    who = "an urgent reader, behind a writer whose time was up at 10 ms,"
    table.expect(table.use("read", arrival, 1, priority=5), who, True, max(arrival, 10))


@stress("D9")
def holder_falls_back_when_the_waiter_leaves(board: Board) -> None:
    table = board.model(Table)

    def hold() -> None:
        board.call("table_read_lock", 0)
        board.sleep(3 * MS)
        board.busy_wait(30 * MS)
        board.call("table_read_unlock")

    board.spawn(hold, 1)
    table.use("write", 1, 1)
    table.expect(table.use("write", 2, 1, timeout=6, priority=5), "an urgent writer", False, 8)
    began = board.join(table.compute(3, priority=3))[0]
    expect(began < 18, f"with no urgent task waiting, a holder kept the CPU until {began:.0f} ms")


@stress("D9")
def second_most_urgent_task_still_counts(board: Board) -> None:
    table = board.model(Table)
    table.use("write", 0, 12, priority=1)
    reader = table.use("read", 1, 1, priority=4)
    table.use("read", 2, 1, timeout=4, priority=6)
    table.compute(3, priority=3)
    table.expect(reader, "an urgent reader", True, 12)


@stress("F3")
def holder_owns_a_mutex(board: Board) -> None:
    table, mutex = board.model(Table), KernelMutex(board.model(Kernel))
    lock_at = board.choose((0, 2), "the lock is taken at ms")

    def hold() -> None:
        mutex.take(FOREVER)
        board.sleep(lock_at * MS)
        board.call("table_read_lock", 0)
        board.sleep((6 - lock_at) * MS)
        mutex.give()
        board.sleep(4 * MS)
        board.call("table_read_unlock")

    def contend() -> None:
        board.sleep(MS)
        mutex.take(FOREVER)
        mutex.give()

    holder = board.spawn(hold, 1)
    board.spawn(contend, 6)
    table.compute(7, priority=3)
    table.expect(table.use("write", 4, 1, priority=5), "an urgent writer", True, 10)
    board.join(holder)
    left = holder.priority
    expect(left == 1, f"a task of priority 1 was left at priority {left:g} after unlocking")


@stress("D9")
def urgent_task_comes_at_any_moment(board: Board) -> None:
    table = board.model(Table)
    urgent: list[tuple[Thread, int]] = []

    def arrive() -> None:
        table.compute(0, priority=3)
        urgent.append((table.use("read", 0, 0, priority=5), board.now // MS))

    with board.anywhere(arrive, "an urgent reader and a busy task came", most=12):
        board.join(table.use("write", 0, 0, priority=1))
    table.expect(urgent[0][0], "an urgent reader", True, urgent[0][1])


@stress("D9")
def writer_is_preempted_as_it_goes_to_sleep(board: Board) -> None:
    table = board.model(Table)
    table.use("read", 0, 40, priority=1)
    board.sleep(MS)
    table.use("write", 0, 1, timeout=12, priority=1)
    with board.anywhere(lambda: table.compute(0, priority=3), "a busy task came", most=24):
        board.sleep(MS)
    got, when = board.join(table.use("read", 8, 1, priority=5))[0]
    expect(
        got and when < 17,
        f"an urgent reader waited until {when:.0f} ms behind a writer whose time was up at 13 ms",
    )
