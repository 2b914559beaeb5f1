#include <errno.h>
#include <string.h>

#include "FreeRTOS.h"
#include "mic.h"
#include "semphr.h"

static _Alignas(32) int16_t dma_buffer[2 * MIC_BLOCK];
static struct {
    uint32_t gap;
    int16_t samples[MIC_BLOCK];
} ring[MIC_BACKLOG];
static uint32_t written, taken, overwritten;
static SemaphoreHandle_t unread;

int mic_start(void)
{
    static StaticSemaphore_t storage;

    unread = xSemaphoreCreateCountingStatic(MIC_BACKLOG, 0, &storage);
    SCB_CleanDCache_by_Addr(dma_buffer, sizeof dma_buffer);
    mic_dma_start(dma_buffer);
    return 0;
}

static void keep(unsigned half, BaseType_t *woken)
{
    int16_t copy[MIC_BLOCK];

    SCB_InvalidateDCache_by_Addr(dma_buffer, sizeof dma_buffer);
    memcpy(copy, &dma_buffer[half * MIC_BLOCK], sizeof copy);
    if (mic_dma_position() / MIC_BLOCK == half) {
        overwritten++;
        return;
    }
    if (written - taken == MIC_BACKLOG) {
        ring[(taken + 1) % MIC_BACKLOG].gap += ring[taken % MIC_BACKLOG].gap + 1;
        taken++;
    } else {
        xSemaphoreGiveFromISR(unread, woken);
    }
    memcpy(ring[written % MIC_BACKLOG].samples, copy, sizeof copy);
    ring[written++ % MIC_BACKLOG].gap = overwritten;
    overwritten = 0;
}

void MIC_IRQHandler(void)
{
    BaseType_t woken = pdFALSE;
    uint32_t flags = mic_dma_take_flags();

    if (flags == (MIC_HALF | MIC_FULL)) {
        overwritten++;
        flags = mic_dma_position() < MIC_BLOCK ? MIC_FULL : MIC_HALF;
    }
    if (flags & MIC_HALF)
        keep(0, &woken);
    if (flags & MIC_FULL)
        keep(1, &woken);
    portYIELD_FROM_ISR(woken);
}

int mic_read(int16_t samples[MIC_BLOCK], uint32_t *lost, uint32_t timeout_ms)
{
    if (!xSemaphoreTake(unread, pdMS_TO_TICKS(timeout_ms)))
        return -ETIMEDOUT;
    taskENTER_CRITICAL();
    *lost = ring[taken % MIC_BACKLOG].gap;
    memcpy(samples, ring[taken % MIC_BACKLOG].samples, 2 * MIC_BLOCK);
    taken++;
    taskEXIT_CRITICAL();
    return 0;
}
