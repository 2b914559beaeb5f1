from embedeval_dagster.grading.sdk.freertos.callers import Call, initialise, occupy
from embedeval_dagster.grading.sdk.freertos.kernel import Kernel
from embedeval_dagster.grading.sdk.freertos.timers import Timers
from embedeval_dagster.scenario import MS, Board, Errno, Model, check, expect, expect_equal, stress


class Receiver(Model):
    """Every field of its nth fix is n."""

    def setup(self) -> None:
        self.count = self.published_at = 0
        initialise(self.board, "fix_init")

    def publish(self) -> None:
        def handler() -> None:
            self.count, self.published_at = self.count + 1, self.board.now
            fix = self.board.buffer(self.count.to_bytes(4, "little") * 5)
            self.board.invoke("fix_publish_from_isr", fix)
            fix.write(bytes(20))

        self.board.interrupt(handler)


class Consumer:
    def __init__(self, board: Board, priority: int = 3) -> None:
        self.board, self.priority = board, priority
        self.cursor, self.fix = board.buffer(bytes(4)), board.buffer(bytes(20))

    def wait(self, timeout: int) -> Call:
        return Call(self.board, self.priority, "fix_wait", self.cursor, self.fix, timeout)

    def number(self) -> int:
        fields = self.fix.unpack("5I")
        expect(len(set(fields)) == 1, f"a fix was mixed from several: {fields}")
        return int(fields[0])

    def expect(self, call: Call, number: int) -> None:
        expect_equal(call.result(), 0, "the result of fix_wait()")
        expect_equal(self.number(), number, "the number of the fix given")
        late = call.ended - max(call.began, self.board.model(Receiver).published_at)
        expect(late <= 300, f"a waiting task got the fix after {late} us")


@check("F8")
def gives_the_newest_fix_once(board: Board) -> None:
    receiver, consumer = board.model(Receiver), Consumer(board)
    consumer.wait(0).expect_timeout(-Errno.ETIMEDOUT, 0)
    for _ in range(3):
        receiver.publish()
    consumer.expect(consumer.wait(0), 3)
    call = consumer.wait(40)
    call.expect_timeout(-Errno.ETIMEDOUT, 40)
    call.expect_no_polling()
    expect_equal(consumer.number(), 3, "the number of the fix after a timeout")


@stress("D5")
def wakes_every_waiter_at_once(board: Board) -> None:
    receiver = board.model(Receiver)
    board.model(Timers).post(lambda: board.sleep(40 * MS))
    consumers = [Consumer(board, priority) for priority in (2, 3, 3, 5, 7)]
    occupy(board, 1, 30 * MS)
    for number in (1, 2, 3):
        calls = [consumer.wait(20) for consumer in consumers]
        board.sleep(number * 3 * MS + 200 - board.now)
        receiver.publish()
        for consumer, call in zip(consumers, calls, strict=True):
            consumer.expect(call, number)


@stress("D7")
def quick_waiter_does_not_rob_a_slow_one(board: Board) -> None:
    receiver, quick, slow = board.model(Receiver), Consumer(board, 5), Consumer(board, 2)

    def keep_waiting() -> list[int]:
        return [board.call("fix_wait", quick.cursor, quick.fix, 10) for _ in range(2)]

    task, call = board.spawn(keep_waiting, 5), slow.wait(30)
    board.sleep(2 * MS)
    receiver.publish()
    slow.expect(call, 1)
    expect_equal(board.join(task)[0], [0, -Errno.ETIMEDOUT], "the quick task's list of results")


@stress("B2")
def times_out_across_tick_wrap(board: Board) -> None:
    board.model(Kernel).wrap_in(5)
    board.model(Receiver)
    for _ in range(7):
        Consumer(board).wait(8).expect_timeout(-Errno.ETIMEDOUT, 8)


@stress("D3")
def fix_arrives_during_the_copy(board: Board) -> None:
    receiver, consumer = board.model(Receiver), Consumer(board)
    receiver.publish()
    with board.anywhere(receiver.publish, most=30):
        expect_equal(consumer.wait(0).result(), 0, "the result of fix_wait()")
    if consumer.number() == 1:
        consumer.expect(consumer.wait(0), 2)
    expect_equal(consumer.wait(0).result(), -Errno.ETIMEDOUT, "the result with no new fix")


@stress("D7")
def fix_arrives_anywhere_in_a_wait(board: Board) -> None:
    receiver, consumer = board.model(Receiver), Consumer(board)

    def wait() -> int:
        return board.call("fix_wait", consumer.cursor, consumer.fix, 6, priority=3)

    with board.anywhere(receiver.publish, most=60):
        result = wait()
    if result:
        expect(receiver.published_at > 4 * MS, "fix_wait() timed out although a fix had come")
        result = wait()
    expect_equal((result, consumer.number()), (0, 1), "(result, number of the fix)")
    expect(board.now - receiver.published_at <= 300, "fix_wait() slept through a fix")
    began = board.now
    expect_equal(wait(), -Errno.ETIMEDOUT, "the result of the next wait")
    expect(board.now - began >= 4900, "the next wait gave up before its time")
