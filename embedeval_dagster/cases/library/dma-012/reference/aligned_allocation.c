#include <errno.h>
#include <zephyr/cache.h>
#include <zephyr/drivers/dma.h>
#include <zephyr/kernel.h>

#include "trace.h"

#define CACHE_LINE 32

static const struct device *const dma = DEVICE_DT_GET(DT_NODELABEL(dma0));
static K_SEM_DEFINE(done, 0, 1);
static int outcome;

static void on_done(const struct device *dev, void *user_data, uint32_t channel, int status)
{
    outcome = status < 0 ? -EIO : 0;
    k_sem_give(&done);
}

static int transfer(uint8_t *buffer, size_t size)
{
    struct dma_block_config block = {
        .source_address = TRACE_DATA_ADDR,
        .source_addr_adj = DMA_ADDR_ADJ_NO_CHANGE,
        .dest_address = (uint32_t)buffer,
        .block_size = size,
    };
    struct dma_config config = {
        .dma_slot = TRACE_DMA_SLOT,
        .channel_direction = PERIPHERAL_TO_MEMORY,
        .source_data_size = 4,
        .dest_data_size = 4,
        .block_count = 1,
        .head_block = &block,
        .dma_callback = on_done,
    };

    k_sem_reset(&done);
    if (dma_config(dma, TRACE_DMA_CHANNEL, &config) || dma_start(dma, TRACE_DMA_CHANNEL))
        return -EIO;
    int err = k_sem_take(&done, K_MSEC(20)) ? -ETIMEDOUT : outcome;
    dma_stop(dma, TRACE_DMA_CHANNEL);
    return err;
}

int trace_fetch(size_t length, uint8_t **trace)
{
    if (length == 0 || length > TRACE_MAX_LEN)
        return -EINVAL;

    size_t room = ROUND_UP(length, CACHE_LINE);
    uint8_t *buffer = k_aligned_alloc(CACHE_LINE, room);
    if (!buffer)
        return -ENOMEM;

    sys_cache_data_flush_and_invd_range(buffer, room);
    int err = transfer(buffer, ROUND_UP(length, 4));
    if (err) {
        k_free(buffer);
        return err;
    }
    sys_cache_data_invd_range(buffer, room);
    *trace = buffer;
    return 0;
}
