#include <errno.h>
#include <stdbool.h>

#include "FreeRTOS.h"
#include "sampler.h"
#include "semphr.h"

static QueueHandle_t commands, results;
static SemaphoreHandle_t callers;
static TaskHandle_t worker;
static TickType_t period, last;

static int apply(TickType_t new_period)
{
    if (new_period == 0) {
        if (period)
            sensor_close();
        period = 0;
        return 0;
    }
    int result = period ? -EALREADY : sensor_open();
    if (result == 0) {
        period = new_period;
        last = xTaskGetTickCount() - period;
    }
    return result;
}

static void serve(void *unused)
{
    for (;;) {
        TickType_t elapsed = xTaskGetTickCount() - last, command;
        TickType_t wait = !period ? portMAX_DELAY : elapsed < period ? period - elapsed : 0;
        int32_t value;

        if (xQueueReceive(commands, &command, wait)) {
            int result = apply(command);
            xQueueSend(results, &result, portMAX_DELAY);
        } else {
            last += period;
            if (sensor_read(&value) == 0)
                sample_publish(value);
        }
    }
}

static int request(TickType_t command)
{
    int result;

    xSemaphoreTake(callers, portMAX_DELAY);
    xQueueSend(commands, &command, portMAX_DELAY);
    xQueueReceive(results, &result, portMAX_DELAY);
    xSemaphoreGive(callers);
    return result;
}

int sampler_init(void)
{
    commands = xQueueCreate(1, sizeof(TickType_t));
    results = xQueueCreate(1, sizeof(int));
    callers = xSemaphoreCreateMutex();
    configASSERT(commands && results && callers);
    return xTaskCreate(serve, "sampler", 256, NULL, 3, &worker) == pdPASS ? 0 : -ENOMEM;
}

int sampler_start(uint32_t period_ms)
{
    return request(pdMS_TO_TICKS(period_ms));
}

void sampler_stop(void)
{
    request(0);
}
