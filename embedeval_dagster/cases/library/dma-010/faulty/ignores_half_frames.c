#include <errno.h>
#include <zephyr/cache.h>
#include <zephyr/drivers/dma.h>
#include <zephyr/kernel.h>

#include "mic.h"

#define BLOCK_BYTES (MIC_BLOCK_SAMPLES * sizeof(int16_t))
#define STRIDE ROUND_UP(BLOCK_BYTES, 32)

static const struct device *const dma = DEVICE_DT_GET(DT_NODELABEL(dma0));
static uint8_t pool[MIC_BLOCKS][STRIDE] __aligned(32);
K_MSGQ_DEFINE(spare, sizeof(void *), MIC_BLOCKS, 4);
K_MSGQ_DEFINE(full, sizeof(void *), MIC_BLOCKS, 4);
static void *filling;

static int stock_pool(void)
{
    for (int i = 0; i < MIC_BLOCKS; i++)
        mic_put((int16_t *)pool[i]);
    return 0;
}

SYS_INIT(stock_pool, APPLICATION, 0);

static void on_block(const struct device *dev, void *user_data, uint32_t channel, int status)
{
    if (status >= 0) {
        k_msgq_put(&full, &filling, K_NO_WAIT);
        if (k_msgq_get(&spare, &filling, K_NO_WAIT))
            k_msgq_get(&full, &filling, K_NO_WAIT);
    }
    dma_reload(dev, channel, MIC_DATA_ADDR, (uint32_t)filling, BLOCK_BYTES);
    dma_start(dev, channel);
}

int mic_start(void)
{
    if (filling)
        return -EALREADY;
    k_msgq_get(&spare, &filling, K_NO_WAIT);

    struct dma_block_config block = {
        .source_address = MIC_DATA_ADDR,
        .source_addr_adj = DMA_ADDR_ADJ_NO_CHANGE,
        .dest_address = (uint32_t)filling,
        .block_size = BLOCK_BYTES,
    };
    struct dma_config config = {
        .dma_slot = MIC_DMA_SLOT,
        .channel_direction = PERIPHERAL_TO_MEMORY,
        .source_data_size = 2,
        .dest_data_size = 2,
        .block_count = 1,
        .head_block = &block,
        .dma_callback = on_block,
    };
    int err = dma_config(dma, MIC_DMA_CHANNEL, &config);

    if (!err)
        err = dma_start(dma, MIC_DMA_CHANNEL);
    if (err)
        mic_stop();
    return err;
}

void mic_stop(void)
{
    void *block;

    dma_stop(dma, MIC_DMA_CHANNEL);
    if (filling)
        mic_put(filling);
    filling = NULL;
    while (k_msgq_get(&full, &block, K_NO_WAIT) == 0)
        mic_put(block);
}

int16_t *mic_get(int timeout_ms)
{
    int16_t *block;

    if (k_msgq_get(&full, &block, K_MSEC(timeout_ms)))
        return NULL;
    sys_cache_data_invd_range(block, STRIDE);
    return block;
}

void mic_put(int16_t *block)
{
    sys_cache_data_invd_range(block, STRIDE);
    k_msgq_put(&spare, &block, K_NO_WAIT);
}
