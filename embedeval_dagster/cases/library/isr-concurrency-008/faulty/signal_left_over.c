#include <errno.h>
#include <stdbool.h>

#include "FreeRTOS.h"
#include "fix.h"
#include "semphr.h"

static struct fix newest;
static uint32_t sequence;
static struct place {
    bool taken;
    SemaphoreHandle_t signal;
    StaticSemaphore_t storage;
} places[FIX_MAX_WAITERS];

int fix_init(void)
{
    for (int i = 0; i < FIX_MAX_WAITERS; i++)
        places[i].signal = xSemaphoreCreateBinaryStatic(&places[i].storage);
    return 0;
}

void fix_publish_from_isr(const struct fix *fix)
{
    BaseType_t woken = pdFALSE;

    newest = *fix;
    if (++sequence == 0)
        sequence = 1;
    for (int i = 0; i < FIX_MAX_WAITERS; i++)
        if (places[i].taken)
            xSemaphoreGiveFromISR(places[i].signal, &woken);
    portYIELD_FROM_ISR(woken);
}

int fix_wait(uint32_t *cursor, struct fix *fix, uint32_t timeout_ms)
{
    struct place *place = places;
    int result = -ETIMEDOUT;

    taskENTER_CRITICAL();
    if (*cursor == sequence) {
        while (place->taken)
            place++;
        place->taken = true;
        taskEXIT_CRITICAL();
        xSemaphoreTake(place->signal, pdMS_TO_TICKS(timeout_ms));
        taskENTER_CRITICAL();
        place->taken = false;
    }
    if (*cursor != sequence) {
        *fix = newest;
        *cursor = sequence;
        result = 0;
    }
    taskEXIT_CRITICAL();
    return result;
}
