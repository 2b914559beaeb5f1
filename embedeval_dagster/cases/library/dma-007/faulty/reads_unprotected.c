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
static uint32_t boundary_us; /* when the latest block that is accounted for ended */
static SemaphoreHandle_t unread;

int mic_start(void)
{
    static StaticSemaphore_t storage;

    unread = xSemaphoreCreateCountingStatic(MIC_BACKLOG, 0, &storage);
    SCB_CleanDCache_by_Addr(dma_buffer, sizeof dma_buffer);
    boundary_us = uptime_us();
    mic_dma_start(dma_buffer);
    return 0;
}

static void keep(unsigned half, BaseType_t *woken)
{
    int16_t copy[MIC_BLOCK];

    SCB_InvalidateDCache_by_Addr(dma_buffer, sizeof dma_buffer);
    memcpy(copy, &dma_buffer[half * MIC_BLOCK], sizeof copy);
    if (mic_dma_position() / MIC_BLOCK == half || uptime_us() - boundary_us > 3000) {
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
    uint32_t position, now;

    do {
        mic_dma_take_flags();
        position = mic_dma_position();
        now = uptime_us();
    } while (mic_dma_position() != position || uptime_us() - now > 100 || mic_dma_take_flags());
    uint32_t boundary = now - position % MIC_BLOCK * 2500 / MIC_BLOCK;
    uint32_t ended = (boundary - boundary_us + 1250) / 2500;

    if (ended) {
        boundary_us = boundary;
        overwritten += ended - 1;
        keep(position < MIC_BLOCK, &woken);
    }
    portYIELD_FROM_ISR(woken);
}

int mic_read(int16_t samples[MIC_BLOCK], uint32_t *lost, uint32_t timeout_ms)
{
    if (!xSemaphoreTake(unread, pdMS_TO_TICKS(timeout_ms)))
        return -ETIMEDOUT;
    *lost = ring[taken % MIC_BACKLOG].gap;
    memcpy(samples, ring[taken % MIC_BACKLOG].samples, 2 * MIC_BLOCK);
    taken++;
    return 0;
}
