"""USART2 at 115200 baud, with its two DMA streams. Its clock is always on."""

from embedeval_dagster.grading.machine.clock import Timer
from embedeval_dagster.grading.machine.model import Peripheral
from embedeval_dagster.grading.sdk.cmsis.nvic import Nvic
from embedeval_dagster.grading.sdk.stm32_hal.dma import DRIVER_URGENCY, Dma1Stream5, Dma1Stream6
from embedeval_dagster.grading.sdk.stm32_hal.rcc import consecutive
from embedeval_dagster.grading.verdict import Ungraded

BYTE_TIME = 87
FRAMING, NOISE, OVERRUN = 2, 4, 8
_IDLE, _RXNE, _TC, _TXE = 16, 32, 64, 128
_ERROR_INTERRUPT, _DMA_RX, _DMA_TX = 1, 64, 128
_IRQ, _FLUSH = 38, 8


class Usart2(Peripheral):
    base, registers = 0x40004400, consecutive("CR1 CR2 CR3 BRR GTPR RTOR RQR ISR ICR RDR TDR")

    def setup(self) -> None:
        self.reg["ISR"] = _TC | _TXE
        self.sent = bytearray()
        self._shifting: Timer | None = None
        # The streams come first: at equal priority the lower interrupt number is taken first.
        self.rx, self.tx = self.board.model(Dma1Stream5), self.board.model(Dma1Stream6)
        self.rx.on_enable = self.tx.on_enable = self._serve
        nvic = self.board.model(Nvic)
        nvic.wire(_IRQ, "USART2_IRQHandler", self._requesting, urgency=DRIVER_URGENCY)

    def receive(self, data: bytes, error: int = 0) -> None:
        """Bytes arrive, taking no time, and the last one with this error flag."""
        while data:
            if self._receives_by_dma:
                data = self.rx.to_memory(data)
            elif self.reg["ISR"] & _RXNE:
                self.reg["ISR"] |= OVERRUN
                data = data[1:]
            else:
                self.reg["ISR"] |= _RXNE
                self.reg["RDR"], data = data[0], data[1:]
            self.reg["ISR"] |= 0 if data else error
            self.board.take_interrupts()

    def go_idle(self) -> None:
        self.reg["ISR"] |= _IDLE
        self.board.take_interrupts()

    def report_error(self, error: int) -> None:
        """A line error, as a receiver that is not part of the case would have it reported."""
        self.reg["CR3"] |= _ERROR_INTERRUPT
        self.reg["ISR"] |= error
        self.board.take_interrupts()

    def finish_sending(self) -> None:
        """Jump to the end of the transfer that is under way."""
        for _ in range(self.tx.reg["NDTR"] + 1):
            if self._shifting:
                self._shifting.cancel()
                self._byte_sent()

    def read(self, name: str) -> int:
        if name == "RDR":
            self.reg["ISR"] &= ~_RXNE
        return self.reg[name]

    def write(self, name: str, value: int) -> None:
        if name == "TDR":
            raise Ungraded("sending on the UART without DMA is not modelled")
        if name == "ICR":
            self.reg["ISR"] &= ~value | _RXNE | _TXE
        elif name == "RQR":
            self.reg["ISR"] &= ~(_RXNE if value & _FLUSH else 0)
        elif name != "ISR":
            self.reg[name] = value
            self._serve()

    @property
    def _receives_by_dma(self) -> bool:
        return bool(self.reg["CR3"] & _DMA_RX) and self.rx.enabled

    def _requesting(self) -> int:
        errors = FRAMING | NOISE | OVERRUN if self.reg["CR3"] & _ERROR_INTERRUPT else 0
        return self.reg["ISR"] & (self.reg["CR1"] & (_IDLE | _RXNE | _TC | _TXE) | errors)

    def _serve(self) -> None:
        if self.reg["ISR"] & _RXNE and self._receives_by_dma:
            self.rx.to_memory(bytes([self.read("RDR")]))
        if not self._shifting and self.reg["CR3"] & _DMA_TX and self.tx.enabled:
            self.sent += self.tx.from_memory()
            self.reg["ISR"] &= ~_TC
            self._shifting = self.board.clock.after(BYTE_TIME, self._byte_sent)

    def _byte_sent(self) -> None:
        self._shifting = None
        self.reg["ISR"] |= _TC
        self._serve()
