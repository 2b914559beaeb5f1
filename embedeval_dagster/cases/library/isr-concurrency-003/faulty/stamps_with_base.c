#include "timebase.h"

static volatile uint64_t bases[2], offsets[2], offset_at_edge;
/* Goes up by two for each wrap, and is odd while the flag is being cleared. */
static volatile uint32_t phase;
static volatile uint32_t steps, edges, edge_with_offset;

void timebase_init(void)
{
    TIMER->CNT = 0;
    TIMER->SR = 0;
    NVIC_ClearPendingIRQ(TIMER_IRQn);
    TIMER->CR = TIMER_CR_RUN;
    NVIC_EnableIRQ(TIMER_IRQn);
}

static uint64_t uptime(void)
{
    uint32_t seen;
    uint64_t now;
    do {
        seen = phase;
        uint64_t base = bases[seen / 2 % 2];
        now = base + TIMER->CNT;
        if (seen % 2 || TIMER->SR & TIMER_SR_WRAP)
            now = base + 0x10000 + TIMER->CNT;
    } while (seen != phase);
    return now;
}

uint64_t timebase_now(void)
{
    return uptime() + offsets[steps % 2];
}

void timebase_step(int64_t delta_us)
{
    uint32_t next_edge = edges + 1;
    if (TIMER->SR & TIMER_SR_EDGE && edge_with_offset != next_edge) {
        offset_at_edge = offsets[steps % 2];
        edge_with_offset = next_edge;
    }
    offsets[(steps + 1) % 2] = offsets[steps % 2] + delta_us;
    steps++;
}

void TIMER_IRQHandler(void)
{
    uint32_t flags = TIMER->SR;
    if (flags & TIMER_SR_WRAP) {
        bases[(phase / 2 + 1) % 2] = bases[phase / 2 % 2] + 0x10000;
        phase++;
        TIMER->SR = ~TIMER_SR_WRAP;
        phase++;
    }
    if (flags & TIMER_SR_EDGE) {
        uint16_t captured = TIMER->CAPTURE;
        TIMER->SR = ~TIMER_SR_EDGE;
        uint64_t now = uptime();
        uint64_t offset = ++edges == edge_with_offset ? offset_at_edge : offsets[steps % 2];
        pulse_seen((now & ~0xffffull) + captured + offset);
    }
}
