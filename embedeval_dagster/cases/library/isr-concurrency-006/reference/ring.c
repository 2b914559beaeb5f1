#include "FreeRTOS.h"
#include "events.h"
#include "semphr.h"

static struct event ring[EVENT_CAPACITY];
static unsigned written, taken, dropped;
static SemaphoreHandle_t unread;

int event_init(void)
{
    static StaticSemaphore_t storage;

    unread = xSemaphoreCreateCountingStatic(EVENT_CAPACITY, 0, &storage);
    return 0;
}

bool event_post(uint32_t code)
{
    BaseType_t woken = pdFALSE;
    UBaseType_t mask = taskENTER_CRITICAL_FROM_ISR();
    bool fits = written - taken < EVENT_CAPACITY;

    if (fits)
        ring[written++ % EVENT_CAPACITY] = (struct event){xTaskGetTickCountFromISR(), code};
    else
        dropped++;
    taskEXIT_CRITICAL_FROM_ISR(mask);
    if (fits && __get_IPSR())
        xSemaphoreGiveFromISR(unread, &woken);
    else if (fits)
        xSemaphoreGive(unread);
    portYIELD_FROM_ISR(woken);
    return fits;
}

bool event_get(struct event *event, uint32_t timeout_ms)
{
    if (!xSemaphoreTake(unread, pdMS_TO_TICKS(timeout_ms)))
        return false;
    taskENTER_CRITICAL();
    *event = ring[taken++ % EVENT_CAPACITY];
    taskEXIT_CRITICAL();
    return true;
}

uint32_t event_take_dropped(void)
{
    taskENTER_CRITICAL();
    uint32_t count = dropped;
    dropped = 0;
    taskEXIT_CRITICAL();
    return count;
}
