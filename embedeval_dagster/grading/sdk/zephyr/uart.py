"""A UART at 115200 baud: the wire, and the polling and interrupt-driven APIs."""

from collections import deque
from collections.abc import Callable
from functools import partial

from embedeval_dagster.grading.machine.arguments import I32
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.zephyr.devices import Devices

BYTE_TIME = 87
OVERRUN, FRAMING = 1, 4
_FIFO_DEPTH = 8


class Uart(Model):
    def setup(self) -> None:
        self.sent = bytearray()
        self.fifo: deque[int] = deque()
        self.errors = 0
        self._rx_enabled = self._tx_enabled = self._errors_enabled = False
        self._tx_free_at = self._line_free_at = 0
        self._callback = (0, 0, 0)
        # The asynchronous API takes the bytes instead while it receives.
        self.receiver: Callable[[int, int], None] | None = None
        self.board.interrupts.connect(self._handle_interrupt, self._pending)

    def feed(self, data: bytes, damaged: int | None = None, delay: int = 0) -> int:
        """Put bytes on the line, perhaps one with a framing error. Gives the time they need."""
        now = self.board.now
        self._line_free_at = max(self._line_free_at, now + delay)
        for index, byte in enumerate(data):
            self._line_free_at += BYTE_TIME
            arrival = partial(self.arrive, byte, FRAMING if index == damaged else 0)
            self.board.clock.after(self._line_free_at - now, arrival)
        return self._line_free_at - now

    def arrive(self, byte: int, error: int = 0) -> None:
        if self.receiver:
            self.receiver(byte, error)
        elif len(self.fifo) == _FIFO_DEPTH:
            self.errors |= OVERRUN
        else:
            self.fifo.append(byte)
            self.errors |= error

    @api()
    def uart_err_check(self, device: int) -> int:
        errors, self.errors = self.errors, 0
        return errors

    @api()
    def uart_poll_in(self, device: int, buffer: int) -> int:
        return self.uart_fifo_read(device, buffer, 1) - 1

    @api()
    def uart_poll_out(self, device: int, byte: int) -> None:
        self._use(device)
        self.board.busy_wait(BYTE_TIME)
        self.sent.append(byte)

    @api()
    def uart_irq_callback_user_data_set(self, device: int, callback: int, user_data: int) -> int:
        self._use(device)
        self._callback = (callback, device, user_data)
        return 0

    @api()
    def uart_fifo_read(self, device: int, buffer: int, size: I32) -> int:
        self._use(device)
        data = bytes(self.fifo.popleft() for _ in range(min(size, len(self.fifo))))
        self.board.memory.write(buffer, data)
        return len(data)

    @api()
    def uart_fifo_fill(self, device: int, buffer: int, size: I32) -> int:
        self._use(device)
        if not self.uart_irq_tx_complete(device) or size <= 0:
            return 0
        data = self.board.memory.read(buffer, min(size, _FIFO_DEPTH))
        self._tx_free_at = self.board.now + BYTE_TIME * len(data)
        self.board.clock.after(BYTE_TIME * len(data), lambda: self.sent.extend(data))
        return len(data)

    @api()
    def uart_irq_rx_enable(self, device: int) -> None:
        self._use(device)
        self._rx_enabled = True

    @api()
    def uart_irq_rx_disable(self, device: int) -> None:
        self._rx_enabled = False

    @api()
    def uart_irq_tx_enable(self, device: int) -> None:
        self._use(device)
        self._tx_enabled = True

    @api()
    def uart_irq_tx_disable(self, device: int) -> None:
        self._tx_enabled = False

    @api()
    def uart_irq_err_enable(self, device: int) -> None:
        self._errors_enabled = True

    @api()
    def uart_irq_err_disable(self, device: int) -> None:
        self._errors_enabled = False

    @api()
    def uart_irq_rx_ready(self, device: int) -> bool:
        return bool(self.fifo)

    @api()
    def uart_irq_tx_ready(self, device: int) -> bool:
        return self._tx_enabled and self.uart_irq_tx_complete(device)

    @api()
    def uart_irq_tx_complete(self, device: int) -> bool:
        return self.board.now >= self._tx_free_at

    @api()
    def uart_irq_is_pending(self, device: int) -> bool:
        return self._pending()

    @api()
    def uart_irq_update(self, device: int) -> int:
        return 1

    def _use(self, device: int) -> None:
        self.board.model(Devices).use(device, "uart")

    def _pending(self) -> bool:
        receiving = (self._rx_enabled and self.fifo) or (self._errors_enabled and self.errors)
        return bool(receiving) or self.uart_irq_tx_ready(0)

    def _handle_interrupt(self) -> None:
        if self._callback[0]:
            self.board.invoke(*self._callback)
