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
/* The transfer under way: a block, or one right-hand item to throw away. */
static size_t transfer_bytes;
static bool right_is_next;

static size_t plan_transfer(void)
{
    transfer_bytes = right_is_next ? sizeof(int16_t) : BLOCK_BYTES;
    return transfer_bytes;
}

static void count_moved_items(void)
{
    struct dma_status status;

    if (transfer_bytes && dma_get_status(dma, MIC_DMA_CHANNEL, &status) == 0)
        right_is_next ^= (transfer_bytes - status.pending_length) / sizeof(int16_t) % 2;
    transfer_bytes = 0;
}

static int stock_pool(void)
{
    for (int i = 0; i < MIC_BLOCKS; i++)
        mic_put((int16_t *)pool[i]);
    return 0;
}

SYS_INIT(stock_pool, APPLICATION, 0);

static void on_block(const struct device *dev, void *user_data, uint32_t channel, int status)
{
    bool whole_block = status >= 0 && transfer_bytes == BLOCK_BYTES;

    count_moved_items();
    if (whole_block) {
        k_msgq_put(&full, &filling, K_NO_WAIT);
        if (k_msgq_get(&spare, &filling, K_NO_WAIT))
            k_msgq_get(&full, &filling, K_NO_WAIT);
    }
    dma_reload(dev, channel, MIC_DATA_ADDR, (uint32_t)filling, plan_transfer());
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
        .block_size = plan_transfer(),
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
    if (err) {
        transfer_bytes = 0;
        mic_stop();
    }
    return err;
}

void mic_stop(void)
{
    void *block;

    dma_stop(dma, MIC_DMA_CHANNEL);
    count_moved_items();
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
