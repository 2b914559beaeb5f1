#include <errno.h>

#include "FreeRTOS.h"
#include "queue.h"
#include "rail.h"

#define SLOT 1

/* A task that wants the rail, or NULL for one that is done with it. */
static QueueHandle_t requests;

static void manage(void *unused)
{
    unsigned users = 0;
    bool on = false;

    for (;;) {
        TaskHandle_t client;

        if (!xQueueReceive(requests, &client, on && !users ? pdMS_TO_TICKS(101) : portMAX_DELAY)) {
            on = pmic_set_rail(false) != 0;
            if (!on)
                vTaskDelay(pdMS_TO_TICKS(21));
        } else if (!client) {
            users--;
        } else {
            int result = on ? 0 : pmic_set_rail(true);

            if (!on && result == 0)
                vTaskDelay(pdMS_TO_TICKS(6));
            on = result == 0;
            users += on;
            xTaskNotifyIndexed(client, SLOT, result, eSetValueWithOverwrite);
        }
    }
}

int rail_init(void)
{
    requests = xQueueCreate(4, sizeof(TaskHandle_t));
    return requests && xTaskCreate(manage, "rail", 192, NULL, 7, NULL) == pdPASS ? 0 : -ENOMEM;
}

int rail_get(void)
{
    TaskHandle_t self = xTaskGetCurrentTaskHandle();
    uint32_t result;

    xQueueSend(requests, &self, portMAX_DELAY);
    xTaskNotifyWaitIndexed(SLOT, 0, 0, &result, portMAX_DELAY);
    return (int)result;
}

void rail_put(void)
{
    TaskHandle_t none = NULL;

    xQueueSend(requests, &none, portMAX_DELAY);
}
