#include <errno.h>

#include "FreeRTOS.h"
#include "control.h"
#include "task.h"

#define PERIOD pdMS_TO_TICKS(10)

static void control_task(void *unused)
{
    TickType_t point = xTaskGetTickCount();
    uint32_t skipped = 0;

    for (;;) {
        control_step(skipped);
        skipped = (xTaskGetTickCount() - point) / PERIOD;
        xTaskDelayUntil(&point, PERIOD);
    }
}

int control_start(void)
{
    return xTaskCreate(control_task, "control", 384, NULL, 5, NULL) == pdPASS ? 0 : -ENOMEM;
}
