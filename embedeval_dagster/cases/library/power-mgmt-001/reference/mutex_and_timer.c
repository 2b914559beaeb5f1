#include <errno.h>

#include "FreeRTOS.h"
#include "rail.h"
#include "semphr.h"
#include "timers.h"

#define SETTLE (pdMS_TO_TICKS(5) + 1)
#define REST (pdMS_TO_TICKS(20) + 1)
#define LINGER pdMS_TO_TICKS(100)

static SemaphoreHandle_t lock;
static TimerHandle_t timer;
static unsigned users;
static bool on;
static TickType_t released_at, off_at;

static void on_timer(TimerHandle_t unused)
{
    xSemaphoreTake(lock, portMAX_DELAY);
    if (on && users == 0 && xTaskGetTickCount() - released_at >= LINGER) {
        if (pmic_set_rail(false) == 0) {
            on = false;
            off_at = xTaskGetTickCount();
        } else {
            xTimerReset(timer, 0);
        }
    }
    xSemaphoreGive(lock);
}

int rail_init(void)
{
    lock = xSemaphoreCreateMutex();
    timer = xTimerCreate("rail", LINGER + 1, pdFALSE, NULL, on_timer);
    off_at = xTaskGetTickCount() - REST;
    return lock && timer ? 0 : -ENOMEM;
}

int rail_get(void)
{
    int result = 0;

    xSemaphoreTake(lock, portMAX_DELAY);
    if (!on) {
        TickType_t rested = xTaskGetTickCount() - off_at;

        if (rested < REST)
            vTaskDelay(REST - rested);
        result = pmic_set_rail(true);
        on = result == 0;
        if (on)
            vTaskDelay(SETTLE);
    }
    if (result == 0)
        users++;
    xSemaphoreGive(lock);
    return result;
}

void rail_put(void)
{
    xSemaphoreTake(lock, portMAX_DELAY);
    bool last = --users == 0;
    released_at = xTaskGetTickCount();
    xSemaphoreGive(lock);
    if (last)
        xTimerReset(timer, portMAX_DELAY);
}
