#include "log.h"

static uint8_t ring[256];
static uint32_t head, tail, in_flight;

static void start_next(void)
{
    uint32_t at = tail % sizeof ring, count = head - tail;

    if (huart2.gState != HAL_UART_STATE_READY || !count)
        return;
    if (count > sizeof ring - at)
        count = sizeof ring - at;
    SCB_CleanDCache_by_Addr(ring + at, count);
    if (HAL_UART_Transmit_DMA(&huart2, ring + at, count) == HAL_OK)
        in_flight = count;
}

bool log_write(const char *message, size_t len)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    bool fits = len <= sizeof ring - (head - tail);
    while (fits && len--)
        ring[head++ % sizeof ring] = *message++;
    start_next();
    __set_PRIMASK(mask);
    return fits;
}

void HAL_UART_TxCpltCallback(UART_HandleTypeDef *huart)
{
    if (huart != &huart2)
        return;
    __disable_irq();
    tail += in_flight;
    in_flight = 0;
    start_next();
    __enable_irq();
}

void HAL_UART_ErrorCallback(UART_HandleTypeDef *huart)
{
    if (HAL_UART_GetError(huart) & HAL_UART_ERROR_DMA)
        HAL_UART_TxCpltCallback(huart);
}
