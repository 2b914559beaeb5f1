#include <stdbool.h>

#include "timebase.h"

static volatile struct {
    uint64_t zero;
    bool wrap_counted;
} epochs[2];
static volatile uint32_t version;
static volatile uint64_t stamp;
static volatile bool stamped;

static void publish(uint64_t advance, bool wrap_counted)
{
    epochs[(version + 1) % 2].zero = epochs[version % 2].zero + advance;
    epochs[(version + 1) % 2].wrap_counted = wrap_counted;
    version++;
}

static uint64_t sample(uint32_t *count)
{
    for (;;) {
        uint32_t seen = version;
        uint64_t zero = epochs[seen % 2].zero;
        *count = TIMER->CNT;
        if (!epochs[seen % 2].wrap_counted && TIMER->SR & TIMER_SR_WRAP) {
            *count = TIMER->CNT;
            zero += 0x10000;
        }
        if (seen == version)
            return zero + *count;
    }
}

static void stamp_edge(void)
{
    if (stamped || !(TIMER->SR & TIMER_SR_EDGE))
        return;
    uint32_t count;
    uint64_t now = sample(&count);
    stamp = now - (uint16_t)(count - TIMER->CAPTURE);
    stamped = true;
}

void timebase_init(void)
{
    TIMER->SR = 0;
    TIMER->CNT = 0;
    NVIC_EnableIRQ(TIMER_IRQn);
    TIMER->CR |= TIMER_CR_RUN;
}

uint64_t timebase_now(void)
{
    uint32_t count;
    return sample(&count);
}

void timebase_step(int64_t delta_us)
{
    NVIC_DisableIRQ(TIMER_IRQn);
    stamp_edge();
    publish(delta_us, false);
    NVIC_EnableIRQ(TIMER_IRQn);
}

void TIMER_IRQHandler(void)
{
    if (TIMER->SR & TIMER_SR_WRAP) {
        TIMER->SR = TIMER_SR_EDGE;
        publish(0x10000, false);
    }
    stamp_edge();
    if (stamped) {
        TIMER->SR = TIMER_SR_WRAP;
        stamped = false;
        pulse_seen(stamp);
    }
}
