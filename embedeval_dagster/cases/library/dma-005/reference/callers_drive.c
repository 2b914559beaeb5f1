#include <errno.h>
#include <stdbool.h>

#include "lcd_dma.h"

#define CHANNEL (DMA->CH[1])
#define OUR_FLAGS (DMA_FLAG_DONE(1) | DMA_FLAG_ERROR(1))

/* While a run is out, `next` is where it would end. */
static const uint16_t *next, *end;
static enum { IDLE, READY, RUNNING } state;
static bool paused;

static uint32_t lock(void)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    return mask;
}

static void start_run(void)
{
    if (state != READY || paused)
        return;
    size_t count = end - next < 4095 ? end - next : 4095;
    CHANNEL.SRC = (uint32_t)next;
    CHANNEL.COUNT = count;
    next += count;
    state = RUNNING;
    CHANNEL.CR = DMA_CR_EN | DMA_CR_IE;
}

static void stop_run(void)
{
    CHANNEL.CR = DMA_CR_IE;
    while (CHANNEL.CR & DMA_CR_EN) {
    }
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
    uint32_t mask = lock();
    bool idle = state == IDLE;
    if (idle) {
        next = pixels;
        end = pixels + count;
        state = READY;
        start_run();
    }
    __set_PRIMASK(mask);
    return idle ? 0 : -EBUSY;
}

void lcd_cancel(void)
{
    state = IDLE;
    __DMB();
    stop_run();
    DMA->FLAGS = OUR_FLAGS;
}

void lcd_pause(void)
{
    paused = true;
    stop_run();
}

void lcd_resume(void)
{
    paused = false;
    start_run();
}

void DMA_CH1_IRQHandler(void)
{
    uint32_t mask = lock(), flags = DMA->FLAGS & OUR_FLAGS;
    bool failed = flags & DMA_FLAG_ERROR(1), over = false;

    DMA->FLAGS = flags;
    if (flags && state == RUNNING) {
        next -= CHANNEL.COUNT;
        over = failed || next == end;
        state = over ? IDLE : READY;
        start_run();
    }
    __set_PRIMASK(mask);
    if (over)
        lcd_done(failed ? -EIO : 0);
}
