#include <errno.h>
#include <stdbool.h>

#include "FreeRTOS.h"
#include "sampler.h"
#include "semphr.h"

#define PRIORITY 3

static SemaphoreHandle_t lock;
static TaskHandle_t worker;
static TickType_t period, last;
static bool publishing;
static struct stopper {
    struct stopper *next;
    SemaphoreHandle_t done;
} *stoppers;

static void publish(int32_t value)
{
    publishing = true;
    xSemaphoreGive(lock);
    sample_publish(value);
    xSemaphoreTake(lock, portMAX_DELAY);
    publishing = false;
    vTaskSuspendAll();
    for (; stoppers; stoppers = stoppers->next)
        xSemaphoreGive(stoppers->done);
    vTaskPrioritySet(NULL, PRIORITY);
    xTaskResumeAll();
}

static void serve(void *unused)
{
    for (;;) {
        int32_t value;

        xSemaphoreTake(lock, portMAX_DELAY);
        TickType_t elapsed = xTaskGetTickCount() - last;
        TickType_t wait = !period ? portMAX_DELAY : elapsed < period ? period - elapsed : 0;
        if (wait == 0) {
            last += elapsed / period * period;
            if (sensor_read(&value) == 0)
                publish(value);
        }
        xSemaphoreGive(lock);
        ulTaskNotifyTake(pdTRUE, wait);
    }
}

int sampler_init(void)
{
    lock = xSemaphoreCreateMutex();
    configASSERT(lock);
    return xTaskCreate(serve, "sampler", 320, NULL, PRIORITY, &worker) == pdPASS ? 0 : -ENOMEM;
}

int sampler_start(uint32_t period_ms)
{
    xSemaphoreTake(lock, portMAX_DELAY);
    int result = period ? -EALREADY : sensor_open();
    if (result == 0) {
        period = pdMS_TO_TICKS(period_ms);
        last = xTaskGetTickCount() - period;
        xTaskNotifyGive(worker);
    }
    xSemaphoreGive(lock);
    return result;
}

void sampler_stop(void)
{
    StaticSemaphore_t storage;
    struct stopper self = {0};

    xSemaphoreTake(lock, portMAX_DELAY);
    if (period)
        sensor_close();
    period = 0;
    if (publishing && xTaskGetCurrentTaskHandle() != worker) {
        self = (struct stopper){stoppers, xSemaphoreCreateBinaryStatic(&storage)};
        stoppers = &self;
        if (uxTaskBasePriorityGet(worker) < uxTaskPriorityGet(NULL))
            vTaskPrioritySet(worker, uxTaskPriorityGet(NULL));
    }
    xSemaphoreGive(lock);
    if (self.done) {
        xSemaphoreTake(self.done, portMAX_DELAY);
        vSemaphoreDelete(self.done);
    }
}
