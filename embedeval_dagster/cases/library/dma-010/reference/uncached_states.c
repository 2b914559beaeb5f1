#include <errno.h>
#include <zephyr/drivers/dma.h>
#include <zephyr/kernel.h>

#include "mic.h"

#define DMA DEVICE_DT_GET(DT_NODELABEL(dma0))

enum state { FREE, FILLING, FULL, LENT };

static int16_t pool[MIC_BLOCKS][MIC_BLOCK_SAMPLES] __nocache;
static enum state states[MIC_BLOCKS];
static uint64_t filled_as[MIC_BLOCKS], fills;
static bool running;
static K_SEM_DEFINE(news, 0, 1);

static void on_block(const struct device *dev, void *user_data, uint32_t channel, int status);

static int oldest(enum state state)
{
    int found = -1;

    for (int i = 0; i < MIC_BLOCKS; i++) {
        if (states[i] == state && (found < 0 || filled_as[i] < filled_as[found]))
            found = i;
    }
    return found;
}

static int fill_next(void)
{
    int index = oldest(FREE) >= 0 ? oldest(FREE) : oldest(FULL);
    struct dma_block_config block = {
        .source_address = MIC_DATA_ADDR,
        .source_addr_adj = DMA_ADDR_ADJ_NO_CHANGE,
        .dest_address = (uint32_t)pool[index],
        .block_size = sizeof pool[index],
    };
    struct dma_config config = {
        .dma_slot = MIC_DMA_SLOT,
        .channel_direction = PERIPHERAL_TO_MEMORY,
        .source_data_size = 2,
        .dest_data_size = 2,
        .block_count = 1,
        .head_block = &block,
        .user_data = &states[index],
        .dma_callback = on_block,
    };

    states[index] = FILLING;
    filled_as[index] = ++fills;
    int err = dma_config(DMA, MIC_DMA_CHANNEL, &config);
    return err ? err : dma_start(DMA, MIC_DMA_CHANNEL);
}

static void on_block(const struct device *dev, void *user_data, uint32_t channel, int status)
{
    *(enum state *)user_data = status < 0 ? FREE : FULL;
    fill_next();
    k_sem_give(&news);
}

int mic_start(void)
{
    if (running)
        return -EALREADY;
    running = true;

    int err = fill_next();
    if (err)
        mic_stop();
    return err;
}

void mic_stop(void)
{
    dma_stop(DMA, MIC_DMA_CHANNEL);
    running = false;
    for (int i = 0; i < MIC_BLOCKS; i++) {
        if (states[i] != LENT)
            states[i] = FREE;
    }
}

int16_t *mic_get(int timeout_ms)
{
    k_timepoint_t end = sys_timepoint_calc(K_MSEC(timeout_ms));

    do {
        unsigned key = irq_lock();
        int index = oldest(FULL);

        if (index >= 0)
            states[index] = LENT;
        irq_unlock(key);
        if (index >= 0)
            return pool[index];
    } while (k_sem_take(&news, sys_timepoint_timeout(end)) == 0);
    return NULL;
}

void mic_put(int16_t *block)
{
    states[(block - pool[0]) / MIC_BLOCK_SAMPLES] = FREE;
}
