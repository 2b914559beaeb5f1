#include <errno.h>
#include <stdbool.h>

#include "lcd_dma.h"

#define CHANNEL (DMA->CH[1])
#define OUR_FLAGS (DMA_FLAG_DONE(1) | DMA_FLAG_ERROR(1))

static const uint16_t *volatile next;
static volatile size_t left, chunk;
static volatile bool busy, paused;

void lcd_dma_init(void)
{
    CLOCK_ENABLE |= CLOCK_ENABLE_DMA;
    NVIC_EnableIRQ(DMA_CH1_IRQn);
}

int lcd_send(const uint16_t *pixels, size_t count)
{
    if (!count || busy)
        return count ? -EBUSY : -EINVAL;
    next = pixels;
    left = count;
    chunk = 0;
    busy = true;
    NVIC_SetPendingIRQ(DMA_CH1_IRQn);
    return 0;
}

static void stop(void)
{
    CHANNEL.CR = 0;
    while (CHANNEL.CR & DMA_CR_EN) {
    }
}

void lcd_cancel(void)
{
    busy = false;
    stop();
}

void lcd_pause(void)
{
    paused = true;
    stop();
}

void lcd_resume(void)
{
    paused = false;
    NVIC_SetPendingIRQ(DMA_CH1_IRQn);
}

void DMA_CH1_IRQHandler(void)
{
    if (CHANNEL.CR & DMA_CR_EN)
        return;
    bool failed = chunk && DMA->FLAGS & DMA_FLAG_ERROR(1);
    DMA->FLAGS = OUR_FLAGS;
    if (!busy)
        return;
    size_t moved = chunk ? chunk - CHANNEL.COUNT : 0;
    next += moved;
    left -= moved;
    chunk = 0;
    if (failed || !left) {
        busy = false;
        lcd_done(failed ? -EIO : 0);
        return;
    }
    if (!paused) {
        CHANNEL.SRC = (uint32_t)next;
        CHANNEL.COUNT = chunk = left < 2048 ? left : 2048;
        CHANNEL.CR = DMA_CR_IE | DMA_CR_EN;
    }
}
