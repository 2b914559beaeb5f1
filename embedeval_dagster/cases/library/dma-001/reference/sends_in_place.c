#include <errno.h>

#include "spi_dma.h"

int spi_exchange(const uint8_t *tx, uint8_t *rx, size_t len)
{
    __ALIGNED(32) uint8_t landing[224];

    if (len - 1 >= SPI_MAX_LEN)
        return -EINVAL;

    SCB_CleanDCache_by_Addr((void *)tx, len);
    SCB_CleanInvalidateDCache_by_Addr(landing, sizeof landing);
    SPIDMA->TXADDR = (uint32_t)tx;
    SPIDMA->RXADDR = (uint32_t)landing;
    SPIDMA->COUNT = len;
    SPIDMA->CTRL = SPIDMA_CTRL_RUN;

    uint32_t deadline = MICROS + 5000;
    while ((SPIDMA->CTRL & SPIDMA_CTRL_RUN) && (int32_t)(deadline - MICROS) > 0) {
    }
    SPIDMA->CTRL = 0;
    uint32_t status = SPIDMA->STATUS;
    SPIDMA->STATUS = status;
    if (status != SPIDMA_STATUS_DONE)
        return status ? -EIO : -ETIMEDOUT;

    SCB_InvalidateDCache_by_Addr(landing, sizeof landing);
    for (size_t i = 0; i < len; i++)
        rx[i] = landing[i];
    return 0;
}
