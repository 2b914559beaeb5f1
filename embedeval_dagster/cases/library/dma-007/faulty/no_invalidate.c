#include <errno.h>
#include <stdbool.h>
#include <string.h>

#include "FreeRTOS.h"
#include "mic.h"
#include "queue.h"

#define LAP (2 * MIC_BLOCK)
#define LAP_US 5000

struct block {
    uint32_t number;
    int16_t samples[MIC_BLOCK];
};

static int16_t dma_buffer[2][MIC_BLOCK] __ALIGNED(32);
static QueueHandle_t blocks;
static uint32_t laps, last_position, last_time;

int mic_start(void)
{
    blocks = xQueueCreate(MIC_BACKLOG, sizeof(struct block));
    if (!blocks)
        return -ENOMEM;
    SCB_CleanInvalidateDCache_by_Addr(dma_buffer, sizeof dma_buffer);
    taskENTER_CRITICAL();
    last_time = uptime_us();
    mic_dma_start(dma_buffer[0]);
    taskEXIT_CRITICAL();
    return 0;
}

static uint32_t blocks_finished(void)
{
    uint32_t now, position;

    do {
        now = uptime_us();
        position = mic_dma_position();
    } while (uptime_us() - now > 200);
    int32_t explained = (int32_t)(position - last_position) * LAP_US / LAP;
    laps += ((int32_t)(now - last_time) - explained + LAP_US / 2) / LAP_US;
    last_time = now;
    last_position = position;
    return 2 * laps + position / MIC_BLOCK;
}

void MIC_IRQHandler(void)
{
    static uint32_t handled;
    static struct block block, oldest;
    BaseType_t woken = pdFALSE;

    mic_dma_take_flags();
    uint32_t finished = blocks_finished();
    if (finished == handled)
        return;
    handled = finished;
    block.number = finished - 1;
    memcpy(block.samples, dma_buffer[block.number % 2], sizeof block.samples);
    bool intact = blocks_finished() == finished;
    if (intact && xQueueIsQueueFullFromISR(blocks))
        xQueueReceiveFromISR(blocks, &oldest, &woken);
    if (intact)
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
