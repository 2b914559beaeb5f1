#include <errno.h>

#include "FreeRTOS.h"
#include "door.h"
#include "timers.h"

static TimerHandle_t timer;
static TickType_t since, duration;

static TickType_t time_left(TickType_t now)
{
    return now - since < duration ? duration - (now - since) : 0;
}

static void on_timer(TimerHandle_t unused)
{
    taskENTER_CRITICAL();
    if (duration && time_left(xTaskGetTickCount()) == 0) {
        duration = 0;
        strike_set(false);
    }
    taskEXIT_CRITICAL();
}

int door_init(void)
{
    timer = xTimerCreate("door", 1, pdFALSE, NULL, on_timer);
    return timer ? 0 : -ENOMEM;
}

static void extend(TickType_t now, uint32_t ms)
{
    duration = configMAX(time_left(now), pdMS_TO_TICKS(ms));
    since = now;
    strike_set(true);
}

void door_release(uint32_t ms)
{
    taskENTER_CRITICAL();
    extend(xTaskGetTickCount(), ms);
    taskEXIT_CRITICAL();
    xTimerChangePeriod(timer, duration, 0);
}

void door_release_from_isr(uint32_t ms)
{
    UBaseType_t mask = taskENTER_CRITICAL_FROM_ISR();
    extend(xTaskGetTickCountFromISR(), ms);
    taskEXIT_CRITICAL_FROM_ISR(mask);
    BaseType_t woken = pdFALSE;
    xTimerChangePeriodFromISR(timer, duration, &woken);
    portYIELD_FROM_ISR(woken);
}

void door_lock(void)
{
    taskENTER_CRITICAL();
    duration = 0;
    strike_set(false);
    taskEXIT_CRITICAL();
}
