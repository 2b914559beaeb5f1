#include <string.h>

#include "log.h"

static uint8_t buffers[2][320] __ALIGNED(32);
static size_t filled;
static unsigned filling;

bool log_write(const char *message, size_t len)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    bool fits = len <= sizeof buffers[0] - filled;
    if (fits) {
        memcpy(&buffers[filling][filled], message, len);
        filled += len;
    }
    if (filled && huart2.gState == HAL_UART_STATE_READY) {
        SCB_CleanDCache_by_Addr(buffers[filling], filled);
        HAL_UART_Transmit_DMA(&huart2, buffers[filling], filled);
        filling ^= 1;
        filled = 0;
    }
    __set_PRIMASK(mask);
    return fits;
}

void HAL_UART_TxCpltCallback(UART_HandleTypeDef *huart)
{
    log_write("", 0);
}

void HAL_UART_ErrorCallback(UART_HandleTypeDef *huart)
{
    log_write("", 0);
}
