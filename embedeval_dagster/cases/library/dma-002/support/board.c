#include "link.h"

#define VECTOR __attribute__((section(".keep")))

UART_HandleTypeDef huart2 = {.Instance = USART2, .Init.BaudRate = 115200};
static DMA_HandleTypeDef stream = {
    .Instance = DMA1_Stream5,
    .Init = {.MemInc = DMA_MINC_ENABLE, .Mode = DMA_CIRCULAR},
};

VECTOR void USART2_IRQHandler(void) { HAL_UART_IRQHandler(&huart2); }
VECTOR void DMA1_Stream5_IRQHandler(void) { HAL_DMA_IRQHandler(&stream); }

__attribute__((constructor)) static void board_init(void)
{
    HAL_DMA_Init(&stream);
    __HAL_LINKDMA(&huart2, hdmarx, stream);
    HAL_UART_Init(&huart2);
    HAL_NVIC_EnableIRQ(USART2_IRQn);
    HAL_NVIC_EnableIRQ(DMA1_Stream5_IRQn);
}
