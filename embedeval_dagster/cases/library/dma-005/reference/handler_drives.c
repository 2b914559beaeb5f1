#include <errno.h>

#include "lcd_dma.h"

static volatile uint32_t at, end;
static volatile enum { IDLE, REQUESTED, RUNNING } state;

void lcd_dma_init(void)
{
    CLOCK_ENABLE |= CLOCK_ENABLE_DMA;
    NVIC_EnableIRQ(DMA_CH1_IRQn);
}

int lcd_send(const uint16_t *pixels, size_t count)
{
    if (!count || state != IDLE)
        return count ? -EBUSY : -EINVAL;
    at = (uint32_t)pixels;
    end = (uint32_t)(pixels + count);
    state = REQUESTED;
    NVIC_SetPendingIRQ(DMA_CH1_IRQn);
    return 0;
}

void lcd_cancel(void)
{
    state = IDLE;
    DMA->CH[1].CR = 0;
    while (DMA->CH[1].CR & DMA_CR_EN)
        __NOP();
}

void DMA_CH1_IRQHandler(void)
{
    uint32_t flags = DMA->FLAGS & (DMA_FLAG_DONE(1) | DMA_FLAG_ERROR(1));
    DMA->FLAGS = flags;
    if (state == IDLE || (state == RUNNING && !flags))
        return;
    if (state == RUNNING && (at == end || flags & DMA_FLAG_ERROR(1))) {
        state = IDLE;
        lcd_done(flags & DMA_FLAG_ERROR(1) ? -EIO : 0);
        return;
    }
    uint32_t bytes = end - at < 4096 ? end - at : 4096;
    DMA->CH[1].SRC = at;
    DMA->CH[1].COUNT = bytes / 2;
    at += bytes;
    state = RUNNING;
    DMA->CH[1].CR = DMA_CR_IE | DMA_CR_EN;
}
