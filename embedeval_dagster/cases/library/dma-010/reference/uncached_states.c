#include <errno.h>
#include <zephyr/drivers/dma.h>
#include <zephyr/kernel.h>

#include "mic.h"

#define DMA DEVICE_DT_GET(DT_NODELABEL(dma0))

enum state { FREE, FILLING, FULL, LENT };

/* In front of each block is room for the rest of a frame that was cut in two. */
static int16_t pool[MIC_BLOCKS][1 + MIC_BLOCK_SAMPLES] __nocache;
static enum state states[MIC_BLOCKS];
static uint64_t filled_as[MIC_BLOCKS], fills;
static bool running;
static size_t odd_item;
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

/* Every transfer is planned to end with a frame, so what is left of it tells where we are. */
static void note_position(void)
{
    struct dma_status status;

    dma_get_status(DMA, MIC_DMA_CHANNEL, &status);
    odd_item = status.pending_length / 2 % 2;
}

static int fill_next(void)
{
    int index = oldest(FREE) >= 0 ? oldest(FREE) : oldest(FULL);
    struct dma_block_config block = {
        .source_address = MIC_DATA_ADDR,
        .source_addr_adj = DMA_ADDR_ADJ_NO_CHANGE,
        .dest_address = (uint32_t)&pool[index][1 - odd_item],
        .block_size = 2 * (MIC_BLOCK_SAMPLES + odd_item),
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
    note_position();
    fill_next();
    k_sem_give(&news);
}

int mic_start(void)
{
    if (running)
        return -EALREADY;

    int err = fill_next();
    running = !err;
    if (err)
        mic_stop();
    return err;
}

void mic_stop(void)
{
    dma_stop(DMA, MIC_DMA_CHANNEL);
    if (running)
        note_position();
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
            return &pool[index][1];
    } while (k_sem_take(&news, sys_timepoint_timeout(end)) == 0);
    return NULL;
}

void mic_put(int16_t *block)
{
    states[(block - pool[0]) / (1 + MIC_BLOCK_SAMPLES)] = FREE;
}
