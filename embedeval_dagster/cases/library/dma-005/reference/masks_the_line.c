#include <errno.h>
#include <stdbool.h>

#include "lcd_dma.h"

#define CHANNEL (DMA->CH[1])
#define OUR_FLAGS (DMA_FLAG_DONE(1) | DMA_FLAG_ERROR(1))

static const uint16_t *volatile next;
static volatile size_t left;
static volatile bool busy;

static void start_chunk(void)
{
    size_t chunk = left < 4095 ? left : 4095;
    CHANNEL.SRC = (uint32_t)next;
    CHANNEL.COUNT = chunk;
    next += chunk;
    left -= chunk;
    CHANNEL.CR = DMA_CR_EN | DMA_CR_IE;
}

void lcd_dma_init(void)
{
    CLOCK_ENABLE |= CLOCK_ENABLE_DMA;
    NVIC_EnableIRQ(DMA_CH1_IRQn);
}

int lcd_send(const uint16_t *pixels, size_t count)
{
    if (count == 0)
        return -EINVAL;
    if (busy)
        return -EBUSY;
    busy = true;
    next = pixels;
    left = count;
    start_chunk();
    return 0;
}

void lcd_cancel(void)
{
    NVIC_DisableIRQ(DMA_CH1_IRQn);
    CHANNEL.CR = 0;
    while (CHANNEL.CR & DMA_CR_EN) {
    }
    DMA->FLAGS = OUR_FLAGS;
    NVIC_ClearPendingIRQ(DMA_CH1_IRQn);
    busy = false;
    NVIC_EnableIRQ(DMA_CH1_IRQn);
}

void DMA_CH1_IRQHandler(void)
{
    bool failed = DMA->FLAGS & DMA_FLAG_ERROR(1);
    DMA->FLAGS = OUR_FLAGS;
    if (left && !failed) {
        start_chunk();
        return;
    }
    busy = false;
    lcd_done(failed ? -EIO : 0);
}
