#include <errno.h>

#include "FreeRTOS.h"
#include "rail.h"
#include "timers.h"

#define SETTLE (pdMS_TO_TICKS(5) + 1)
#define REST (pdMS_TO_TICKS(20) + 1)
#define LINGER (pdMS_TO_TICKS(100) + 1)
#define RETRY pdMS_TO_TICKS(10)
#define SLOT 1

static enum { OFF, UNKNOWN, SWITCHING_ON, SETTLING, USABLE } state;
static TickType_t on_at, off_at, idle_at;
static unsigned users, waiting;
static TaskHandle_t waiters[8];
static TimerHandle_t timer;

static TickType_t left(TickType_t since, TickType_t span)
{
    TickType_t passed = xTaskGetTickCount() - since;

    return passed < span ? span - passed : 0;
}

static void answer(int result)
{
    if (result == 0)
        users += waiting;
    while (waiting)
        xTaskNotifyIndexed(waiters[--waiting], SLOT, result, eSetValueWithOverwrite);
}

/* Both leave the critical section for the transfer, and give the ticks to the next step. */
static TickType_t switch_on(void)
{
    state = SWITCHING_ON;
    taskEXIT_CRITICAL();
    int result = pmic_set_rail(true);
    taskENTER_CRITICAL();
    on_at = xTaskGetTickCount();
    if (result) {
        state = UNKNOWN;
        answer(result);
        return RETRY;
    }
    if (state == SWITCHING_ON)
        state = SETTLING;
    return 1;
}

static TickType_t switch_off(void)
{
    state = UNKNOWN;
    taskEXIT_CRITICAL();
    int result = pmic_set_rail(false);
    taskENTER_CRITICAL();
    off_at = xTaskGetTickCount();
    state = OFF;
    return RETRY;
}

static void step(TimerHandle_t unused)
{
    TickType_t wait = 0;

    taskENTER_CRITICAL();
    if (!users && !waiting) {
        if (state != OFF && !(wait = left(idle_at, LINGER)))
            wait = switch_off();
    } else if (state == OFF || state == UNKNOWN) {
        if (!(wait = left(off_at, REST)))
            wait = switch_on();
    } else if (state == SETTLING && !(wait = left(on_at, SETTLE))) {
        state = USABLE;
        answer(0);
    }
    taskEXIT_CRITICAL();
    if (wait)
        xTimerChangePeriod(timer, wait, 0);
}

static void kick(void *unused, uint32_t also_unused)
{
    step(timer);
}

int rail_init(void)
{
    off_at = xTaskGetTickCount() - REST;
    timer = xTimerCreate("rail", 1, pdFALSE, NULL, step);
    return timer ? 0 : -ENOMEM;
}

int rail_get(void)
{
    uint32_t result = 0;

    taskENTER_CRITICAL();
    bool usable = state == USABLE;
    if (usable)
        users++;
    else
        waiters[waiting++] = xTaskGetCurrentTaskHandle();
    taskEXIT_CRITICAL();
    if (!usable) {
        xTimerPendFunctionCall(kick, NULL, 0, portMAX_DELAY);
        xTaskNotifyWaitIndexed(SLOT, 0, 0, &result, portMAX_DELAY);
    }
    return (int)result;
}

void rail_put(void)
{
    taskENTER_CRITICAL();
    bool last = --users == 0;
    idle_at = xTaskGetTickCount();
    taskEXIT_CRITICAL();
    if (last)
        xTimerPendFunctionCall(kick, NULL, 0, portMAX_DELAY);
}

void rail_tripped_from_isr(void)
{
    BaseType_t woken = pdFALSE;

    state = UNKNOWN;
    off_at = xTaskGetTickCountFromISR();
    xTimerPendFunctionCallFromISR(kick, NULL, 0, &woken);
    portYIELD_FROM_ISR(woken);
}
