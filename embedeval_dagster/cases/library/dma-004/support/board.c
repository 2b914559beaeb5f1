#include "log.h"

#define VECTOR __attribute__((section(".keep")))

UART_HandleTypeDef huart2 = {.Instance = USART2, .Init.BaudRate = 115200};
static UART_HandleTypeDef other_uart = {.Instance = USART1};
static DMA_HandleTypeDef stream = {
    .Instance = DMA1_Stream6,
    .Init = {.Direction = DMA_MEMORY_TO_PERIPH, .MemInc = DMA_MINC_ENABLE},
};

VECTOR void USART1_IRQHandler(void) { HAL_UART_TxCpltCallback(&other_uart); }
VECTOR void USART2_IRQHandler(void) { HAL_UART_IRQHandler(&huart2); }
VECTOR void DMA1_Stream6_IRQHandler(void) { HAL_DMA_IRQHandler(&stream); }

__attribute__((constructor)) static void board_init(void)
{
    HAL_DMA_Init(&stream);
    __HAL_LINKDMA(&huart2, hdmatx, stream);
    HAL_UART_Init(&huart2);
    HAL_NVIC_EnableIRQ(USART2_IRQn);
    HAL_NVIC_EnableIRQ(DMA1_Stream6_IRQn);
}
