#include <errno.h>

#include "FreeRTOS.h"
#include "events.h"
#include "queue.h"

static QueueHandle_t queue;
static uint32_t dropped;

int event_init(void)
{
    queue = xQueueCreate(EVENT_CAPACITY, sizeof(struct event));
    return queue ? 0 : -ENOMEM;
}

bool event_post(uint32_t code)
{
    BaseType_t woken = pdFALSE, sent;

    if (xPortIsInsideInterrupt()) {
        struct event event = {xTaskGetTickCountFromISR(), code};
        sent = xQueueSendFromISR(queue, &event, &woken);
        portYIELD_FROM_ISR(woken);
    } else {
        struct event event = {xTaskGetTickCount(), code};
        sent = xQueueSend(queue, &event, 0);
    }
    if (!sent)
        dropped++;
    return sent;
}

bool event_get(struct event *event, uint32_t timeout_ms)
{
    return xQueueReceive(queue, event, pdMS_TO_TICKS(timeout_ms));
}

uint32_t event_take_dropped(void)
{
    return __atomic_exchange_n(&dropped, 0, __ATOMIC_RELAXED);
}
