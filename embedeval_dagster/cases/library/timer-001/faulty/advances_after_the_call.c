#include "alarm.h"

#define NEVER UINT64_MAX
#define COUNT_MASK 0xffffffu
/* Deadlines are kept in a unit that divides both a step and a millisecond. */
#define PER_STEP 125u
#define PER_MS 4096u

static uint64_t deadlines[ALARM_COUNT], periods[ALARM_COUNT], steps;

static uint64_t now(void)
{
    return steps += (TIMER->CNT - (uint32_t)steps) & COUNT_MASK;
}

static unsigned earliest(void)
{
    unsigned best = 0;
    for (unsigned i = 1; i < ALARM_COUNT; i++)
        if (deadlines[i] < deadlines[best])
            best = i;
    return best;
}

static void arm(void)
{
    uint64_t target = now() + COUNT_MASK / 2, deadline = deadlines[earliest()];
    if (deadline < target * PER_STEP)
        target = (deadline + PER_STEP - 1) / PER_STEP;
    do {
        uint64_t soonest = now() + 2;
        if (target < soonest)
            target = soonest;
        TIMER->COMPARE = target & COUNT_MASK;
    } while (now() + 2 > target);
}

void alarm_init(void)
{
    for (unsigned i = 0; i < ALARM_COUNT; i++)
        deadlines[i] = NEVER;
    arm();
    TIMER->CR |= TIMER_CR_IE;
    NVIC_EnableIRQ(TIMER_IRQn);
}

void alarm_start(unsigned alarm, uint32_t delay_ms, uint32_t period_ms)
{
    NVIC_DisableIRQ(TIMER_IRQn);
    deadlines[alarm] = (now() + 1) * PER_STEP + (uint64_t)delay_ms * PER_MS;
    periods[alarm] = (uint64_t)period_ms * PER_MS;
    arm();
    NVIC_EnableIRQ(TIMER_IRQn);
}

void alarm_cancel(unsigned alarm)
{
    NVIC_DisableIRQ(TIMER_IRQn);
    deadlines[alarm] = NEVER;
    NVIC_EnableIRQ(TIMER_IRQn);
}

void TIMER_IRQHandler(void)
{
    TIMER->SR = TIMER_SR_MATCH;
    for (unsigned i; deadlines[i = earliest()] <= now() * PER_STEP;) {
        uint64_t following = periods[i] ? deadlines[i] + periods[i] : NEVER;
        deadlines[i] = NEVER;
        alarm_expired(i);
        if (deadlines[i] == NEVER)
            deadlines[i] = following;
    }
    arm();
}
