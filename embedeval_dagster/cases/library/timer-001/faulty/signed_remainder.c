#include <stdbool.h>

#include "alarm.h"

static struct {
    uint32_t began, delay;
    bool running;
} alarms[ALARM_COUNT];

void alarm_init(void)
{
    TIMER->SR = TIMER_SR_MATCH;
    TIMER->CR = TIMER_CR_IE;
    NVIC_EnableIRQ(TIMER_IRQn);
}

void alarm_start(unsigned alarm, uint32_t delay_us)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    alarms[alarm].began = TIMER->CNT;
    alarms[alarm].delay = delay_us;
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
    uint32_t now = TIMER->CNT, nearest = UINT32_MAX;

    TIMER->SR = TIMER_SR_MATCH;
    for (unsigned i = 0; i < ALARM_COUNT; i++) {
        if (!alarms[i].running)
            continue;
        uint32_t elapsed = now - alarms[i].began;
        if ((int32_t)(elapsed - alarms[i].delay) >= 0) {
            alarms[i].running = false;
            alarm_expired(i);
            NVIC_SetPendingIRQ(TIMER_IRQn);
            return;
        }
        if (alarms[i].delay - elapsed < nearest)
            nearest = alarms[i].delay - elapsed;
    }
    TIMER->COMPARE = now + nearest;
    if (TIMER->CNT - now >= nearest)
        NVIC_SetPendingIRQ(TIMER_IRQn);
}
