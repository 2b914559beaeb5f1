#include <errno.h>
#include <string.h>

#include "FreeRTOS.h"
#include "mic.h"
#include "queue.h"

struct block {
    uint32_t number;
    int16_t samples[MIC_BLOCK];
};

static int16_t dma_buffer[2][MIC_BLOCK] __ALIGNED(32);
static QueueHandle_t blocks;

int mic_start(void)
{
    blocks = xQueueCreate(MIC_BACKLOG, sizeof(struct block));
    if (!blocks)
        return -ENOMEM;
    SCB_CleanInvalidateDCache_by_Addr(dma_buffer, sizeof dma_buffer);
    mic_dma_start(dma_buffer[0]);
    return 0;
}

void MIC_IRQHandler(void)
{
    static uint32_t finished;
    static struct block block;
    BaseType_t woken = pdFALSE;
    uint32_t flags = mic_dma_take_flags();

    if (!flags)
        return;
    finished += flags == (MIC_HALF | MIC_FULL) ? 2 : 1;
    if (xQueueIsQueueFullFromISR(blocks))
        xQueueReceiveFromISR(blocks, &block, &woken);
    block.number = finished - 1;
    SCB_InvalidateDCache_by_Addr(dma_buffer, sizeof dma_buffer);
    memcpy(block.samples, dma_buffer[block.number % 2], sizeof block.samples);
    if (mic_dma_position() / MIC_BLOCK != block.number % 2)
        xQueueSendFromISR(blocks, &block, &woken);
    portYIELD_FROM_ISR(woken);
}

int mic_read(int16_t samples[MIC_BLOCK], uint32_t *lost, uint32_t timeout_ms)
{
    static uint32_t expected;
    struct block block;

    if (!xQueueReceive(blocks, &block, pdMS_TO_TICKS(timeout_ms)))
        return -ETIMEDOUT;
    memcpy(samples, block.samples, sizeof block.samples);
    *lost = block.number - expected;
    expected = block.number + 1;
    return 0;
}
