"""The receiving side of a UART driver that the application has installed."""

from embedeval_dagster.grading.machine.model import api
from embedeval_dagster.grading.machine.waiting import WaitQueue
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.freertos.kernel import KernelModel

_PORT = 1


class Uart(KernelModel):
    def setup(self) -> None:
        self.buffered = bytearray()
        self._readers = WaitQueue(self.board, "bytes from the UART")

    def receive(self, data: bytes) -> None:
        """For scenarios: the driver's interrupt moves these bytes to its ring buffer."""
        self.buffered += data
        self._readers.wake_all()

    @api()
    def uart_is_driver_installed(self, port: int) -> int:
        return port == _PORT

    @api(isr=False)
    def uart_read_bytes(self, port: int, into: int, length: int, ticks: int) -> int:
        """As in the real driver, the timeout starts again whenever bytes arrive."""
        if port != _PORT or not into:
            return -1
        count = 0
        while count < length and self.kernel.wait_until(
            lambda: self.buffered, self._readers, ticks
        ):
            piece = self.buffered[: length - count]
            del self.buffered[: len(piece)]
            self.board.memory.write(into + count, piece)
            count += len(piece)
            self.board.cpu.note_progress()
        return count

    @api()
    def uart_get_buffered_data_len(self, port: int, out: int) -> int:
        if port != _PORT:
            return Err.FAIL
        self.board.memory.set_word(out, len(self.buffered))
        return Err.OK

    @api("uart_flush", "uart_flush_input", isr=False)
    def flush(self) -> int:
        self.buffered.clear()
        return Err.OK
