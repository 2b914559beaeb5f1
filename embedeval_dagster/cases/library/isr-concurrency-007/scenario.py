from embedeval_dagster.grading.sdk.freertos.callers import initialise
from embedeval_dagster.grading.sdk.freertos.kernel import KernelModel
from embedeval_dagster.scenario import MS, Board, Errno, api, check, expect_equal, stress


class Controller(KernelModel):
    def setup(self) -> None:
        self.fifo: list[int] = []
        self.delivered: list[int] = []
        self.overflow = self.detecting = self.edge = False
        self.sent = self.transfers = self.outage = self.dead_until = 0
        self.board.interrupts.connect("CAN_INT_IRQHandler", lambda: self.edge)

    def receive(self, frames: int = 1) -> None:
        self.edge |= self.detecting and not (self.fifo or self.overflow)
        for _ in range(frames):
            if len(self.fifo) < 4:
                self.sent += 1
                self.fifo.append(self.sent)
            else:
                self.overflow = True
        self.board.take_interrupts()

    def transfer_fails(self, name: str) -> bool:
        self.transfers += 1
        self.kernel.sleep(150)
        if self.board.fails(name):
            self.dead_until = self.board.now + self.outage
            return True
        return self.board.now < self.dead_until

    @api()
    def can_int_enable(self) -> None:
        self.detecting = True

    @api()
    def can_int_ack(self) -> None:
        self.edge = False

    @api(isr=False)
    def canc_read_status(self, flags: int) -> int:
        if self.transfer_fails("canc_read_status"):
            return -Errno.EIO
        self.board.memory.pack("B", flags, bool(self.fifo) | self.overflow << 1)
        return 0

    @api(isr=False)
    def canc_pop_frame(self, frame: int) -> int:
        if self.transfer_fails("canc_pop_frame"):
            return -Errno.EIO
        self.board.memory.pack("IB8s", frame, self.fifo.pop(0) if self.fifo else 0x7FF, 0, b"")
        return 0

    @api(isr=False)
    def canc_clear_overflow(self) -> int:
        if self.transfer_fails("canc_clear_overflow"):
            return -Errno.EIO
        self.overflow = False
        return 0

    @api(isr=False)
    def can_deliver(self, frame: int) -> None:
        self.delivered.append(self.board.memory.word(frame))

    def expect_all_delivered(self) -> None:
        self.board.sleep(5 * MS + self.outage)
        expect_equal(self.delivered, list(range(1, self.sent + 1)), "the list of frames delivered")


def start(board: Board, waiting: int = 0) -> Controller:
    controller = board.model(Controller)
    controller.receive(waiting)
    initialise(board, "can_rx_start")
    controller.expect_all_delivered()
    return controller


@check("F8")
def delivers_and_then_rests(board: Board) -> None:
    controller = start(board)
    for frames in (1, 4, 2):
        controller.receive(frames)
        controller.expect_all_delivered()
    transfers = controller.transfers
    board.sleep(200 * MS)
    expect_equal(controller.transfers - transfers, 0, "the number of transfers on a silent bus")


@stress("A1")
def frames_wait_at_start(board: Board) -> None:
    start(board, waiting=2)


@stress("A6")
def carries_on_after_overflow(board: Board) -> None:
    controller = start(board)
    for frames in (6, 1, 5):
        controller.receive(frames)
        controller.expect_all_delivered()
    expect_equal(board.call("can_rx_overflows"), 2, "the number of overflows")


@stress("D7")
def frame_arrives_at_any_moment(board: Board) -> None:
    controller = board.model(Controller)
    with board.anywhere(controller.receive, "frame", most=45):
        initialise(board, "can_rx_start")
        board.sleep(2 * MS)
        controller.receive()
        board.sleep(2 * MS)
    controller.expect_all_delivered()


@stress("E7")
def recovers_from_bus_errors(board: Board) -> None:
    controller = start(board)
    controller.outage = board.choose((0, 12 * MS), "outage in us:")
    with board.each_failure("canc_read_status", "canc_pop_frame", "canc_clear_overflow"):
        controller.receive(5)
        board.sleep(2 * MS)
    controller.expect_all_delivered()
    controller.receive()
    controller.expect_all_delivered()
    expect_equal(board.call("can_rx_overflows"), 1, "the number of overflows")
