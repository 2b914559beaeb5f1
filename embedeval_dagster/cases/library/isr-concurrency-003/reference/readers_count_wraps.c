#include "timebase.h"

static uint64_t wraps;

void timebase_init(void)
{
    TIMER->SR = 0;
    TIMER->CNT = 0;
    NVIC_EnableIRQ(TIMER_IRQn);
    TIMER->CR |= TIMER_CR_RUN;
}

uint64_t timebase_now(void)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    uint32_t count = TIMER->CNT;
    while (TIMER->SR & TIMER_SR_WRAP) {
        TIMER->SR = TIMER_SR_EDGE;
        wraps++;
        count = TIMER->CNT;
    }
    uint64_t now = wraps << 16 | count;
    __set_PRIMASK(mask);
    return now;
}

void TIMER_IRQHandler(void)
{
    uint32_t edge = TIMER->SR & TIMER_SR_EDGE;
    uint64_t now = timebase_now();
    if (!edge)
        return;
    uint64_t stamp = (now & ~0xffffull) | TIMER->CAPTURE;
    TIMER->SR = TIMER_SR_WRAP;
    pulse_seen(stamp > now ? stamp - 0x10000 : stamp);
}
