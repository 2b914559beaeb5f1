#include <errno.h>
#include <stdatomic.h>

#include "FreeRTOS.h"
#include "door.h"
#include "timers.h"

/* Odd while there is a request, and 0 otherwise. */
static _Atomic uint32_t end;
static volatile uint32_t pulling_since, presses;
static volatile bool holding;

static void drive(void)
{
    uint32_t seen;

    do {
        seen = presses;
        strike_set(!end ? STRIKE_OFF : holding ? STRIKE_HOLD : STRIKE_PULL);
    } while (seen != presses);
}

static void extend(uint32_t ms)
{
    uint32_t wanted = (rtc_millis() + ms) | 1, old = end;

    while ((!old || (int32_t)(wanted - old) > 0) &&
           !atomic_compare_exchange_weak(&end, &old, wanted)) {
    }
    if (!old) {
        holding = false;
        pulling_since = rtc_millis();
    }
    drive();
}

static void on_timer(TimerHandle_t unused)
{
    taskENTER_CRITICAL();
    uint32_t seen = end;
    if (seen) {
        if ((int32_t)(rtc_millis() - seen) >= 0)
            end = 0;
        else if (rtc_millis() - pulling_since > 21)
            holding = true;
        drive();
    }
    taskEXIT_CRITICAL();
}

int door_init(void)
{
    TimerHandle_t timer = xTimerCreate("door", pdMS_TO_TICKS(15), pdTRUE, NULL, on_timer);

    return timer && xTimerStart(timer, portMAX_DELAY) ? 0 : -ENOMEM;
}

void door_release(uint32_t ms)
{
    taskENTER_CRITICAL();
    extend(ms);
    taskEXIT_CRITICAL();
}

void door_release_from_nmi(uint32_t ms)
{
    presses++;
    extend(ms);
}

void door_lock(void)
{
    taskENTER_CRITICAL();
    end = 0;
    drive();
    taskEXIT_CRITICAL();
}
