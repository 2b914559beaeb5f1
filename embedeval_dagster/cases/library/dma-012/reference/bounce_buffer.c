#include <errno.h>
#include <string.h>
#include <zephyr/cache.h>
#include <zephyr/drivers/dma.h>
#include <zephyr/kernel.h>

#include "trace.h"

#define DMA DEVICE_DT_GET(DT_NODELABEL(dma0))

static uint8_t landing[ROUND_UP(TRACE_MAX_LEN, 32)] __aligned(CONFIG_DCACHE_LINE_SIZE);
K_MSGQ_DEFINE(statuses, sizeof(int), 1, 4);

static void on_done(const struct device *dev, void *user_data, uint32_t channel, int status)
{
    k_msgq_put(&statuses, &status, K_NO_WAIT);
}

int trace_fetch(size_t length, uint8_t **trace)
{
    struct dma_block_config block = {
        .source_address = TRACE_DATA_ADDR,
        .source_addr_adj = DMA_ADDR_ADJ_NO_CHANGE,
        .dest_address = (uint32_t)landing,
        .block_size = (length + 3) & ~3u,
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
    int status;

    if (length - 1 >= TRACE_MAX_LEN)
        return -EINVAL;
    if (dma_config(DMA, TRACE_DMA_CHANNEL, &config) || dma_start(DMA, TRACE_DMA_CHANNEL))
        return -EIO;
    if (k_msgq_get(&statuses, &status, K_MSEC(20))) {
        dma_stop(DMA, TRACE_DMA_CHANNEL);
        k_msgq_purge(&statuses);
        return -ETIMEDOUT;
    }
    if (status < 0)
        return -EIO;

    *trace = k_malloc(length);
    if (!*trace)
        return -ENOMEM;
    sys_cache_data_invd_range(landing, length);
    memcpy(*trace, landing, length);
    return 0;
}
