"""The asynchronous UART API, with its events in the documented order."""

from collections.abc import Callable
from enum import IntEnum

from embedeval_dagster.grading.machine.arguments import I32
from embedeval_dagster.grading.machine.clock import Timer
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.zephyr.devices import Devices
from embedeval_dagster.grading.sdk.zephyr.uart import BYTE_TIME, Uart


class _Event(IntEnum):
    TX_DONE = 0
    TX_ABORTED = 1
    RX_RDY = 2
    RX_BUF_REQUEST = 3
    RX_BUF_RELEASED = 4
    RX_DISABLED = 5
    RX_STOPPED = 6


class AsyncUart(Model):
    def setup(self) -> None:
        # How long the hardware takes to stop after an abort or a disable.
        self.stop_time = 200
        self.clear_to_send = True
        # Called with what went out, when a transmission ends.
        self.peer: Callable[[bytes], object] = lambda _: None
        self.transmitting = self.receiving = False
        self._uart = self.board.model(Uart)
        self._callback = self._device = self._user_data = 0
        self._event = self.board.buffer(20)
        self._tx = (0, 0)
        self._tx_data = bytearray()
        self._tx_timers: list[Timer] = []
        self._aborting = self._disabling = False
        self._rx_buffers: list[tuple[int, int]] = []
        self._filled = self._reported = self._idle_time = 0
        self._rx_timer: Timer | None = None

    @api()
    def uart_callback_set(self, device: int, callback: int, user_data: int) -> int:
        self.board.model(Devices).use(device, "uart")
        self._callback, self._device, self._user_data = callback, device, user_data
        return 0

    @api(fails=-Errno.EIO)
    def uart_tx(self, device: int, buffer: int, size: int, timeout: I32) -> int:
        self.board.model(Devices).use(device, "uart")
        if self.transmitting:
            return -Errno.EBUSY
        if not size:
            return -Errno.EINVAL
        self.transmitting, self._tx, self._tx_data = True, (buffer, size), bytearray()
        self._tx_timers = [self.board.clock.every(BYTE_TIME, self._send_byte)]
        if timeout >= 0:
            self._tx_timers.append(self.board.clock.after(timeout, lambda: self.uart_tx_abort(0)))
        return 0

    @api()
    def uart_tx_abort(self, device: int) -> int:
        if not self.transmitting:
            return -Errno.EFAULT
        if not self._aborting:
            self._aborting = True
            self._cancel_tx_timers()
            self.board.clock.after(self.stop_time, lambda: self._end_tx(_Event.TX_ABORTED))
        return 0

    @api(fails=-Errno.EIO)
    def uart_rx_enable(self, device: int, buffer: int, size: int, timeout: I32) -> int:
        self.board.model(Devices).use(device, "uart")
        if self.receiving:
            return -Errno.EBUSY
        if not size:
            return -Errno.EINVAL
        self.receiving, self._rx_buffers, self._idle_time = True, [(buffer, size)], timeout
        self._filled = self._reported = 0
        self._uart.receiver = self._receive
        self._raise(_Event.RX_BUF_REQUEST)
        return 0

    @api()
    def uart_rx_buf_rsp(self, device: int, buffer: int, size: int) -> int:
        if not self.receiving or self._disabling:
            return -Errno.EACCES
        if len(self._rx_buffers) > 1:
            return -Errno.EBUSY
        self._rx_buffers.append((buffer, size))
        return 0

    @api()
    def uart_rx_disable(self, device: int) -> int:
        if not self.receiving:
            return -Errno.EFAULT
        if not self._disabling:
            self._disabling = True
            self._set_rx_timer(self.stop_time, self._end_rx)
        return 0

    def _send_byte(self) -> None:
        if self.clear_to_send:
            buffer, size = self._tx
            self._tx_data += self.board.cache.dma_read(buffer + len(self._tx_data), 1)
            if len(self._tx_data) == size:
                self._end_tx(_Event.TX_DONE)

    def _cancel_tx_timers(self) -> None:
        for timer in self._tx_timers:
            timer.cancel()

    def _end_tx(self, event: _Event) -> None:
        self._cancel_tx_timers()
        self.transmitting = self._aborting = False
        self._uart.sent += self._tx_data
        self._raise(event, self._tx[0], len(self._tx_data))
        self.peer(bytes(self._tx_data))

    def _receive(self, byte: int, error: int) -> None:
        if self._disabling:
            return
        buffer, size = self._rx_buffers[0]
        if error:
            unreported = self._filled - self._reported
            self._raise(_Event.RX_STOPPED, error, buffer, self._reported, unreported)
            self.uart_rx_disable(0)
            return
        self.board.cache.dma_write(buffer + self._filled, bytes([byte]))
        self._filled += 1
        if self._filled < size:
            if self._idle_time >= 0:
                self._set_rx_timer(self._idle_time, self._report)
        elif len(self._rx_buffers) == 1:
            self._end_rx()
        else:
            self._report()
            self._raise(_Event.RX_BUF_RELEASED, self._rx_buffers.pop(0)[0])
            self._filled = self._reported = 0
            self._raise(_Event.RX_BUF_REQUEST)

    def _set_rx_timer(self, delay: int, action: Callable[[], None]) -> None:
        if self._rx_timer:
            self._rx_timer.cancel()
        self._rx_timer = self.board.clock.after(delay, action)

    def _report(self) -> None:
        if fresh := self._filled - self._reported:
            self._raise(_Event.RX_RDY, self._rx_buffers[0][0], self._reported, fresh)
            self._reported = self._filled

    def _end_rx(self) -> None:
        self._report()
        for buffer, _ in self._rx_buffers:
            self._raise(_Event.RX_BUF_RELEASED, buffer)
        self.receiving = self._disabling = False
        self._uart.receiver = None
        self._raise(_Event.RX_DISABLED)

    def _raise(self, event: _Event, *words: int) -> None:
        def deliver() -> None:
            self.board.memory.pack(f"{1 + len(words)}I", self._event, event, *words)
            self.board.invoke(self._callback, self._device, self._event, self._user_data)

        if self._callback:
            self.board.interrupts.pend(deliver)
