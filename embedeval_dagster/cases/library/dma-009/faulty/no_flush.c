#include <errno.h>
#include <zephyr/cache.h>
#include <zephyr/drivers/dma.h>
#include <zephyr/kernel.h>

#include "crc_dma.h"

#define MAX_BLOCKS 4
#define MAX_BLOCK_SIZE 256

static const struct device *const dma = DEVICE_DT_GET(DT_NODELABEL(dma0));
static K_MUTEX_DEFINE(lock);
static K_SEM_DEFINE(done, 0, 1);
static int outcome;

static void on_done(const struct device *dev, void *user_data, uint32_t channel, int status)
{
    outcome = status < 0 ? -EIO : 0;
    k_sem_give(&done);
}

/* The engine and a channel are held for one list, so that other calls get in between. */
static int run_list(struct dma_block_config *blocks, size_t count, uint32_t *crc)
{
    struct dma_config config = {
        .dma_slot = CRC_DMA_SLOT,
        .channel_direction = MEMORY_TO_PERIPHERAL,
        .source_data_size = 1,
        .dest_data_size = 1,
        .block_count = count,
        .head_block = blocks,
        .dma_callback = on_done,
    };

    blocks[count - 1].next_block = NULL;
    k_mutex_lock(&lock, K_FOREVER);
    int err = -EBUSY, channel = dma_request_channel(dma, NULL);
    if (channel >= 0) {
        k_sem_reset(&done);
        crc_engine_load(~*crc);
        if (dma_config(dma, channel, &config) || dma_start(dma, channel))
            err = -EIO;
        else
            err = k_sem_take(&done, K_MSEC(10)) ? -ETIMEDOUT : outcome;
        dma_stop(dma, channel);
        dma_release_channel(dma, channel);
        *crc = crc_engine_result();
    }
    k_mutex_unlock(&lock);
    return err;
}

int crc_fragments(const struct fragment *fragments, size_t count, uint32_t *crc)
{
    struct dma_block_config blocks[MAX_BLOCKS];
    size_t used = 0;

    *crc = 0;
    for (const struct fragment *f = fragments; f < fragments + count; f++) {
        for (size_t offset = 0; offset < f->length; offset += MAX_BLOCK_SIZE) {
            blocks[used] = (struct dma_block_config){
                .source_address = (uint32_t)f->data + offset,
                .dest_address = CRC_DATA_ADDR,
                .dest_addr_adj = DMA_ADDR_ADJ_NO_CHANGE,
                .block_size = MIN(f->length - offset, MAX_BLOCK_SIZE),
                .next_block = &blocks[used + 1],
            };
            if (++used == MAX_BLOCKS) {
                int err = run_list(blocks, used, crc);

                if (err)
                    return err;
                used = 0;
            }
        }
    }
    return used ? run_list(blocks, used, crc) : 0;
}
