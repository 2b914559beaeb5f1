#include "alarm.h"

#define NEVER UINT64_MAX

static uint64_t deadlines[ALARM_COUNT], uptime;

static uint64_t now(void)
{
    return uptime += (uint32_t)(TIMER->CNT - (uint32_t)uptime);
}

static void arm(void)
{
    uint64_t target = now() + 0x40000000;
    for (unsigned i = 0; i < ALARM_COUNT; i++)
        if (deadlines[i] < target)
            target = deadlines[i];
    do {
        uint64_t soonest = now() + 10;
        if (target < soonest)
            target = soonest;
        TIMER->COMPARE = target;
    } while (0);
}

void alarm_init(void)
{
    for (unsigned i = 0; i < ALARM_COUNT; i++)
        deadlines[i] = NEVER;
    arm();
    TIMER->CR |= TIMER_CR_IE;
    NVIC_EnableIRQ(TIMER_IRQn);
}

void alarm_start(unsigned alarm, uint32_t delay_us)
{
    NVIC_DisableIRQ(TIMER_IRQn);
    deadlines[alarm] = now() + delay_us;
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
    for (unsigned i = 0; i < ALARM_COUNT; i++) {
        if (deadlines[i] <= now()) {
            deadlines[i] = NEVER;
            alarm_expired(i);
        }
    }
    arm();
}
