#include <errno.h>
#include <stdbool.h>

#include "FreeRTOS.h"
#include "sampler.h"
#include "semphr.h"

/* `cycle` spans a read and its publication, and is taken before `lock`. */
static SemaphoreHandle_t cycle, lock, changed;
static bool running;
static TickType_t period, due;

static void sample_forever(void *unused)
{
    for (;;) {
        TickType_t wait = portMAX_DELAY;
        bool fresh = false;
        int32_t value;

        xSemaphoreTakeRecursive(cycle, portMAX_DELAY);
        xSemaphoreTake(lock, portMAX_DELAY);
        if (running) {
            int32_t left = due - xTaskGetTickCount();
            wait = left > 0 ? left : 0;
        }
        if (wait == 0) {
            due += ((xTaskGetTickCount() - due) / period + 1) * period;
            fresh = sensor_read(&value) == 0;
        }
        xSemaphoreGive(lock);
        if (fresh)
            sample_publish(value);
        xSemaphoreGiveRecursive(cycle);
        xSemaphoreTake(changed, wait);
    }
}

int sampler_init(void)
{
    cycle = xSemaphoreCreateRecursiveMutex();
    lock = xSemaphoreCreateMutex();
    changed = xSemaphoreCreateBinary();
    configASSERT(cycle && lock && changed);
    return xTaskCreate(sample_forever, "sampler", 256, NULL, 3, NULL) == pdPASS ? 0 : -ENOMEM;
}

int sampler_start(uint32_t period_ms)
{
    xSemaphoreTake(lock, portMAX_DELAY);
    int result = running ? -EALREADY : sensor_open();
    if (result == 0) {
        running = true;
        period = pdMS_TO_TICKS(period_ms);
        due = xTaskGetTickCount();
        xSemaphoreGive(changed);
    }
    xSemaphoreGive(lock);
    return result;
}

void sampler_stop(void)
{
    xSemaphoreTakeRecursive(cycle, portMAX_DELAY);
    xSemaphoreTake(lock, portMAX_DELAY);
    if (running) {
        running = false;
        sensor_close();
    }
    xSemaphoreGive(lock);
    xSemaphoreGiveRecursive(cycle);
}
