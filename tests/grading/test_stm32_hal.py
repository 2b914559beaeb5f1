"""HAL behaviour that the library's cases do not already depend on."""

import pytest
from support.firmware import run

from embedeval_dagster.grading.sdk.stm32_hal.uart import FRAMING, Usart2
from embedeval_dagster.scenario import MS, expect, expect_equal

HAL = '#include "stm32f7xx_hal.h"\n'
UART = """
static DMA_HandleTypeDef stream = {.Instance = DMA1_Stream5};
static UART_HandleTypeDef uart = {.Instance = USART2};
static uint8_t bytes[8];
static unsigned events;
void USART2_IRQHandler(void) { HAL_UART_IRQHandler(&uart); }
void DMA1_Stream5_IRQHandler(void) { HAL_DMA_IRQHandler(&stream); }
void HAL_UARTEx_RxEventCallback(UART_HandleTypeDef *h, uint16_t size)
{
    events = events << 8 | HAL_UARTEx_GetRxEventType(h) << 4 | size;
}
void HAL_UART_ErrorCallback(UART_HandleTypeDef *h) { events = events << 8 | 0xE0 | h->ErrorCode; }
int receive(void) { return HAL_UARTEx_ReceiveToIdle_DMA(&uart, bytes, sizeof bytes); }
int seen(void) { return events; }
void set_up(int circular)
{
    stream.Init.Mode = circular ? DMA_CIRCULAR : DMA_NORMAL;
    HAL_DMA_Init(&stream);
    __HAL_LINKDMA(&uart, hdmarx, stream);
    HAL_UART_Init(&uart);
    HAL_NVIC_EnableIRQ(USART2_IRQn);
    HAL_NVIC_EnableIRQ(DMA1_Stream5_IRQn);
    receive();
}
"""
OK, BUSY = 0, 2


def passes(source, body):
    verdict = run("stm32-hal", HAL + source, body)
    assert verdict.outcome == "pass", verdict.detail


# An event is a byte: its type (0 complete, 1 half, 2 idle, E error), then its size or error code.
@pytest.mark.parametrize(
    ("circular", "length", "error", "events", "restart"),
    [
        (False, 5, 0, 0x1425, OK),
        (False, 8, 0, 0x1408, OK),
        (True, 8, 0, 0x140828, BUSY),
        (True, 9, 0, 0x140821, BUSY),
        (True, 2, FRAMING, 0xE4, OK),
    ],
)
def test_receive_to_idle_events(circular, length, error, events, restart):
    def body(board):
        board.call("set_up", circular)
        board.model(Usart2).receive(bytes(length), error)
        board.model(Usart2).go_idle()
        expect_equal(hex(board.call("seen")), hex(events), "the events")
        expect_equal(board.call("receive"), restart, "a second start")

    passes(UART, body)


def test_a_delay_runs_to_the_end_of_one_more_tick():
    def body(board):
        board.sleep(400)
        board.call("wait")
        expect(3 * MS <= board.now < 3.05 * MS, f"it ended at {board.now}")

    passes("void wait(void) { HAL_Delay(2); }", body)


def test_a_delay_in_an_interrupt_fails():
    source = HAL + "void handler(void) { HAL_Delay(1); }"
    assert run("stm32-hal", source, lambda board: board.interrupt("handler")).factor == "D5"


@pytest.mark.parametrize(
    ("statement", "outcome"),
    [
        ("HAL_UART_Transmit(0, 0, 0, 0)", "ungraded"),
        ("HAL_SuspendTick()", "ungraded"),
        ("HAL_UART_Send(0)", "fail"),
    ],
)
def test_only_invented_calls_fail(statement, outcome):
    source = f"{HAL}void probe(void) {{ {statement}; }}"
    assert run("stm32-hal", source, lambda board: board.call("probe")).outcome == outcome


TIMER = """
void start(unsigned control)
{
    __HAL_RCC_TIM3_CLK_ENABLE();
    TIM3->PSC = 63;
    TIM3->ARR = 999;
    TIM3->CCR1 = 300;
    TIM3->CCR2 = 0;
    TIM3->CCR3 = 2000;
    TIM3->CCR4 = 800;
    TIM3->EGR = TIM_EGR_UG;
    TIM3->SR = 0;
    TIM3->CR1 = TIM_CR1_CEN | control;
}
unsigned flags(void) { return TIM3->SR; }
unsigned count(void) { return TIM3->CNT; }
"""
UDIS, UIFREMAP = 2, 1 << 11


@pytest.mark.parametrize(
    ("control", "elapsed", "flags", "count"),
    [
        (0, 200, 0b00000, 200),
        (0, 500, 0b00010, 500),
        (0, 1100, 0b11111, 100),
        (UDIS, 1100, 0b11110, 100),
        (UIFREMAP, 1100, 0b11111, 2**31 + 100),
    ],
)
def test_the_timer_counts_and_raises_its_flags(control, elapsed, flags, count):
    def body(board):
        board.call("start", control)
        board.sleep(elapsed)
        expect_equal(board.call("flags"), flags, "SR")
        found = board.call("count", unsigned=True)
        expect(count <= found <= count + 5, f"CNT is {found}")

    passes(TIMER, body)
