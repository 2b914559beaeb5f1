#include "timebase.h"

static volatile uint64_t base;

void timebase_init(void)
{
    TIMER->CNT = 0;
    NVIC_ClearPendingIRQ(TIMER_IRQn);
    TIMER->CR = TIMER_CR_RUN;
    NVIC_EnableIRQ(TIMER_IRQn);
}

uint64_t timebase_now(void)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    uint64_t now = base + TIMER->CNT;
    if (TIMER->SR & TIMER_SR_WRAP)
        now = base + 0x10000 + TIMER->CNT;
    __set_PRIMASK(mask);
    return now;
}

void TIMER_IRQHandler(void)
{
    uint32_t flags = TIMER->SR;
    if (flags & TIMER_SR_WRAP) {
        __disable_irq();
        TIMER->SR = ~TIMER_SR_WRAP;
        base += 0x10000;
        __enable_irq();
    }
    if (flags & TIMER_SR_EDGE) {
        uint16_t captured = TIMER->CAPTURE;
        TIMER->SR = ~TIMER_SR_EDGE;
        uint64_t now = timebase_now();
        pulse_seen(now - (uint16_t)(now - captured));
    }
}
