#include <errno.h>
#include <string.h>
#include <zephyr/drivers/dma.h>
#include <zephyr/kernel.h>
#include <zephyr/linker/section_tags.h>

#include "crc_dma.h"

#define DMA DEVICE_DT_GET(DT_NODELABEL(dma0))

static uint8_t staging[256] __nocache;
static K_SEM_DEFINE(engine, 1, 1);

static int send(int channel, const uint8_t *data, size_t size)
{
    struct dma_block_config block = {
        .source_address = (uint32_t)staging,
        .dest_address = CRC_DATA_ADDR,
        .dest_addr_adj = DMA_ADDR_ADJ_NO_CHANGE,
        .block_size = size,
    };
    struct dma_config config = {
        .dma_slot = CRC_DMA_SLOT,
        .channel_direction = MEMORY_TO_PERIPHERAL,
        .source_data_size = 1,
        .dest_data_size = 1,
        .block_count = 1,
        .head_block = &block,
    };
    struct dma_status status;

    memcpy(staging, data, size);
    if (dma_config(DMA, channel, &config) || dma_start(DMA, channel))
        return -EIO;
    for (k_timepoint_t end = sys_timepoint_calc(K_MSEC(10)); !sys_timepoint_expired(end);) {
        k_usleep(400);
        dma_get_status(DMA, channel, &status);
        if (!status.busy)
            return status.pending_length ? -EIO : 0;
    }
    dma_stop(DMA, channel);
    return -ETIMEDOUT;
}

int crc_fragments(const struct fragment *fragments, size_t count, uint32_t *crc)
{
    int channel = dma_request_channel(DMA, NULL), err = 0;

    if (channel < 0)
        return -EBUSY;
    k_sem_take(&engine, K_FOREVER);
    crc_engine_reset();
    for (size_t i = 0; i < count; i++) {
        for (size_t at = 0; at < fragments[i].length && !err; at += sizeof staging)
            err = send(channel, fragments[i].data + at, MIN(sizeof staging, fragments[i].length - at));
    }
    *crc = crc_engine_result();
    k_sem_give(&engine);
    dma_release_channel(DMA, channel);
    return err;
}
