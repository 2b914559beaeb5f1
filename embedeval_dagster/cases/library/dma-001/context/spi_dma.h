#pragma once

#include <cmsis_core.h>
#include <stddef.h>

typedef struct {
    __IO uint32_t CTRL;
    __IO uint32_t STATUS;
    __IO uint32_t TXADDR;
    __IO uint32_t RXADDR;
    __IO uint32_t COUNT; /* bytes, 1 to 256 */
} SPIDMA_Type;

#define SPIDMA ((SPIDMA_Type *)0x40003000u)
#define SPIDMA_CTRL_RUN (1u << 0)
#define SPIDMA_STATUS_DONE (1u << 0)  /* write 1 to clear */
#define SPIDMA_STATUS_ERROR (1u << 1) /* write 1 to clear */

/* Counts microseconds since reset. */
#define MICROS (*(__I uint32_t *)0x40001000u)

#define SPI_MAX_LEN 200u

int spi_exchange(const uint8_t *tx, uint8_t *rx, size_t len);
