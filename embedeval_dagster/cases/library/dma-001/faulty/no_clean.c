#include <errno.h>
#include <string.h>

#include "spi_dma.h"

#define TIMEOUT_US 5000u
#define FLAGS (SPIDMA_STATUS_DONE | SPIDMA_STATUS_ERROR)

static uint8_t outgoing[224] __ALIGNED(32);
static uint8_t incoming[224] __ALIGNED(32);

int spi_exchange(const uint8_t *tx, uint8_t *rx, size_t len)
{
    if (len == 0 || len > SPI_MAX_LEN)
        return -EINVAL;

    memcpy(outgoing, tx, len);
    SPIDMA->STATUS = FLAGS;
    SPIDMA->TXADDR = (uint32_t)outgoing;
    SPIDMA->RXADDR = (uint32_t)incoming;
    SPIDMA->COUNT = len;
    SPIDMA->CTRL = SPIDMA_CTRL_RUN;

    uint32_t began = MICROS;
    while (!(SPIDMA->STATUS & FLAGS)) {
        if (MICROS - began > TIMEOUT_US) {
            SPIDMA->CTRL = 0;
            return -ETIMEDOUT;
        }
    }
    if (SPIDMA->STATUS & SPIDMA_STATUS_ERROR)
        return -EIO;

    SCB_InvalidateDCache_by_Addr(incoming, len);
    memcpy(rx, incoming, len);
    return 0;
}
