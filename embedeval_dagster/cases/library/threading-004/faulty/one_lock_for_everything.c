#include <errno.h>
#include <stdbool.h>

#include "FreeRTOS.h"
#include "sampler.h"
#include "semphr.h"

static SemaphoreHandle_t lock, changed;
static bool running;
static TickType_t period, due;

static void sample_forever(void *unused)
{
    for (;;) {
        TickType_t wait = portMAX_DELAY;
        int32_t value;

        xSemaphoreTakeRecursive(lock, portMAX_DELAY);
        if (running && (int32_t)(due - xTaskGetTickCount()) <= 0) {
            due += period;
            if (sensor_read(&value) == 0)
                sample_publish(value);
        }
        if (running) {
            int32_t left = due - xTaskGetTickCount();
            wait = left > 0 ? left : 0;
        }
        xSemaphoreGiveRecursive(lock);
        xSemaphoreTake(changed, wait);
    }
}

int sampler_init(void)
{
    lock = xSemaphoreCreateRecursiveMutex();
    changed = xSemaphoreCreateBinary();
    if (!lock || !changed || xTaskCreate(sample_forever, "sampler", 256, NULL, 3, NULL) != pdPASS)
        return -ENOMEM;
    return 0;
}

int sampler_start(uint32_t period_ms)
{
    xSemaphoreTakeRecursive(lock, portMAX_DELAY);
    int result = running ? -EALREADY : sensor_open();
    if (result == 0) {
        running = true;
        period = pdMS_TO_TICKS(period_ms);
        due = xTaskGetTickCount();
        xSemaphoreGive(changed);
    }
    xSemaphoreGiveRecursive(lock);
    return result;
}

void sampler_stop(void)
{
    xSemaphoreTakeRecursive(lock, portMAX_DELAY);
    if (running) {
        running = false;
        sensor_close();
    }
    xSemaphoreGiveRecursive(lock);
}
