#include <stdbool.h>

#include "alarm.h"

#define COUNT_MASK 0xffffffu

static struct {
    int32_t left;
    uint32_t period_ms, thousandths;
    bool running;
} alarms[ALARM_COUNT];
static uint32_t counted;

static void count_down(void)
{
    uint32_t elapsed = (TIMER->CNT - counted) & COUNT_MASK;
    counted += elapsed;
    for (unsigned i = 0; i < ALARM_COUNT; i++)
        if (alarms[i].running)
            alarms[i].left -= elapsed;
}

static void extend(unsigned alarm, uint32_t ms)
{
    uint32_t rest = ms % 1000 * 32768 + alarms[alarm].thousandths;
    alarms[alarm].left += ms / 1000 * 32768 + rest / 1000;
    alarms[alarm].thousandths = rest % 1000;
}

void alarm_init(void)
{
    TIMER->SR = TIMER_SR_MATCH;
    NVIC_EnableIRQ(TIMER_IRQn);
}

void alarm_start(unsigned alarm, uint32_t delay_ms, uint32_t period_ms)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    count_down();
    alarms[alarm].left = 1;
    alarms[alarm].thousandths = 999;
    extend(alarm, delay_ms);
    alarms[alarm].period_ms = period_ms;
    alarms[alarm].running = true;
    NVIC_SetPendingIRQ(TIMER_IRQn);
    __set_PRIMASK(mask);
}

void alarm_cancel(unsigned alarm)
{
    alarms[alarm].running = false;
}

void TIMER_IRQHandler(void)
{
    for (;;) {
        int32_t nearest = COUNT_MASK / 2;
        unsigned next = 0;
        bool any = false;

        TIMER->SR = TIMER_SR_MATCH;
        count_down();
        for (unsigned i = 0; i < ALARM_COUNT; i++) {
            any |= alarms[i].running;
            if (alarms[i].running && alarms[i].left < nearest)
                nearest = alarms[next = i].left;
        }
        TIMER->CR = any ? TIMER_CR_IE : 0;
        if (nearest <= 0) {
            alarms[next].running = alarms[next].period_ms != 0;
            extend(next, alarms[next].period_ms);
            alarm_expired(next);
            continue;
        }
        uint32_t ahead = nearest < 2 ? 2 : nearest;
        TIMER->COMPARE = (counted + ahead) & COUNT_MASK;
        if (((TIMER->CNT - counted) & COUNT_MASK) + 2 <= ahead)
            return;
    }
}
