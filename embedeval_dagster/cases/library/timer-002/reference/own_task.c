#include <errno.h>

#include "FreeRTOS.h"
#include "door.h"
#include "task.h"

static TaskHandle_t closer;
static bool open;
static TickType_t end;

static void extend(uint32_t ms)
{
    UBaseType_t mask = taskENTER_CRITICAL_FROM_ISR();
    TickType_t wanted = xTaskGetTickCountFromISR() + pdMS_TO_TICKS(ms);

    if (!open || (int32_t)(wanted - end) > 0)
        end = wanted;
    open = true;
    strike_set(true);
    taskEXIT_CRITICAL_FROM_ISR(mask);
}

static void close_when_due(void *unused)
{
    for (;;) {
        taskENTER_CRITICAL();
        int32_t left = end - xTaskGetTickCount();
        if (open && left <= 0) {
            open = false;
            strike_set(false);
        }
        TickType_t wait = open ? (TickType_t)left : portMAX_DELAY;
        taskEXIT_CRITICAL();
        ulTaskNotifyTake(pdTRUE, wait);
    }
}

int door_init(void)
{
    return xTaskCreate(close_when_due, "door", 128, NULL, 7, &closer) == pdPASS ? 0 : -ENOMEM;
}

void door_release(uint32_t ms)
{
    extend(ms);
    xTaskNotifyGive(closer);
}

void door_release_from_isr(uint32_t ms)
{
    BaseType_t woken = pdFALSE;

    extend(ms);
    vTaskNotifyGiveFromISR(closer, &woken);
    portYIELD_FROM_ISR(woken);
}

void door_lock(void)
{
    taskENTER_CRITICAL();
    open = false;
    strike_set(false);
    taskEXIT_CRITICAL();
}
