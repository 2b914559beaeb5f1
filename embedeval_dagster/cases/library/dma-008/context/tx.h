#pragma once

#include <stddef.h>
#include <stdint.h>

#define TX_CAPACITY 200u

int tx_init(void);
int tx_write(const void *data, size_t length);
int tx_flush(uint32_t timeout_ms);
void tx_dma_done(size_t sent);

#define TX_DMA_MAX 64u

/* Provided. Never blocks, and can be called in any context while no transfer is running.
 * `length` is 1 to TX_DMA_MAX. `data` may have any alignment. */
void tx_dma_start(const void *data, size_t length);
