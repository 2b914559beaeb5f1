#include <errno.h>
#include <string.h>
#include <zephyr/drivers/dma.h>
#include <zephyr/kernel.h>
#include <zephyr/linker/section_tags.h>

#include "crc_dma.h"

#define DMA DEVICE_DT_GET(DT_NODELABEL(dma0))

static uint8_t staging[256] __nocache;
static K_MUTEX_DEFINE(engine);

static int send(int channel, size_t size)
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

static int advance(uint32_t *state, size_t size)
{
    int channel = dma_request_channel(DMA, NULL);

    if (channel < 0)
        return -EBUSY;
    crc_engine_load(*state);
    int err = send(channel, size);
    *state = ~crc_engine_result();
    dma_release_channel(DMA, channel);
    return err;
}

int crc_fragments(const struct fragment *fragments, size_t count, uint32_t *crc)
{
    uint32_t state = 0xFFFFFFFF;
    size_t index = 0, at = 0;
    int err = 0;

    while (index < count && !err) {
        size_t size = 0;

        k_mutex_lock(&engine, K_FOREVER);
        while (index < count && size < sizeof staging) {
            size_t part = MIN(sizeof staging - size, fragments[index].length - at);

            if (part)
                memcpy(staging + size, fragments[index].data + at, part);
            size += part;
            at += part;
            if (at == fragments[index].length) {
                index++;
                at = 0;
            }
        }
        if (size)
            err = advance(&state, size);
        k_mutex_unlock(&engine);
    }
    *crc = ~state;
    return err;
}
