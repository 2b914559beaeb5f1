#include <errno.h>

#include "FreeRTOS.h"
#include "rail.h"
#include "semphr.h"
#include "timers.h"

#define SETTLE (pdMS_TO_TICKS(5) + 1)
#define REST (pdMS_TO_TICKS(20) + 1)
#define LINGER (pdMS_TO_TICKS(100) + 1)

static SemaphoreHandle_t lock;
static TimerHandle_t housekeeping;
static volatile bool powered, usable;
static volatile unsigned users;
static volatile TickType_t on_at, off_at, released_at;

static TickType_t since(const volatile TickType_t *then)
{
    TickType_t at = *then;

    return xTaskGetTickCount() - at;
}

/* With the lock held. It never sleeps but for one transfer. */
static int work_towards_on(void)
{
    taskENTER_CRITICAL();
    bool due = !powered && since(&off_at) >= REST;
    if (due)
        powered = true;
    else if (powered && since(&on_at) >= SETTLE)
        usable = true;
    taskEXIT_CRITICAL();
    if (!due)
        return 0;
    if (!xTimerIsTimerActive(housekeeping) || !users)
        xTimerStart(housekeeping, 0);
    int result = pmic_set_rail(true);
    on_at = xTaskGetTickCount();
    if (result)
        powered = false;
    return result;
}

static void keep_house(TimerHandle_t unused)
{
    if (!xSemaphoreTake(lock, 0))
        return;
    taskENTER_CRITICAL();
    bool expired = !users && since(&released_at) >= LINGER && (usable || since(&on_at) >= LINGER);
    if (expired)
        powered = usable = false;
    taskEXIT_CRITICAL();
    if (expired) {
        if (pmic_set_rail(false) == 0)
            xTimerStop(housekeeping, 0);
        off_at = xTaskGetTickCount();
    } else if (users) {
        work_towards_on();
    }
    xSemaphoreGive(lock);
}

int rail_init(void)
{
    lock = xSemaphoreCreateMutex();
    housekeeping = xTimerCreate("rail", pdMS_TO_TICKS(12), pdTRUE, NULL, keep_house);
    off_at = released_at = xTaskGetTickCount() - LINGER;
    return lock && housekeeping ? 0 : -ENOMEM;
}

static bool join(void)
{
    taskENTER_CRITICAL();
    bool joined = usable;
    users += joined;
    released_at = xTaskGetTickCount();
    taskEXIT_CRITICAL();
    return joined;
}

int rail_get(void)
{
    while (!join()) {
        xSemaphoreTake(lock, portMAX_DELAY);
        int result = work_towards_on();
        xSemaphoreGive(lock);
        if (result)
            return result;
        if (!usable)
            vTaskDelay(3);
    }
    return 0;
}

void rail_put(void)
{
    taskENTER_CRITICAL();
    users--;
    released_at = xTaskGetTickCount();
    taskEXIT_CRITICAL();
}

void rail_tripped_from_isr(void)
{
    powered = usable = false;
    off_at = xTaskGetTickCountFromISR();
}
