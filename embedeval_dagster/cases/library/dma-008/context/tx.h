#pragma once

#include <stddef.h>
#include <stdint.h>

#define TX_CAPACITY 200u

int tx_init(void);
int tx_write(const void *data, size_t length);
void tx_discard(void);
int tx_flush(uint32_t timeout_ms);
void tx_dma_done(size_t sent);

#define TX_DMA_MAX 64u

/* Provided. Never blocks, and can be called in any context while no transfer is running.
 * `length` is 1 to TX_DMA_MAX. `data` may have any alignment. */
void tx_dma_start(const void *data, size_t length);

/* Provided. Never blocks, and can be called in any context. Stops the running transfer, which then
 * raises no interrupt, and reports the number of bytes that it sent. If no transfer is running, it
 * does nothing and returns -1. */
int tx_dma_abort(void);
