#include <errno.h>
#include <stdbool.h>

#include "FreeRTOS.h"
#include "fix.h"
#include "queue.h"

#define SLOT 1

struct numbered {
    uint32_t number;
    struct fix fix;
};

static QueueHandle_t mailbox;
static TaskHandle_t volatile waiters[FIX_MAX_WAITERS];

int fix_init(void)
{
    mailbox = xQueueCreate(1, sizeof(struct numbered));
    return mailbox ? 0 : -ENOMEM;
}

void fix_publish_from_isr(const struct fix *fix)
{
    static uint32_t count;
    struct numbered item = {++count, *fix};
    BaseType_t woken = pdFALSE;

    xQueueOverwriteFromISR(mailbox, &item, &woken);
    for (int i = 0; i < FIX_MAX_WAITERS; i++)
        if (waiters[i])
            vTaskNotifyGiveIndexedFromISR(waiters[i], SLOT, &woken);
    portYIELD_FROM_ISR(woken);
}

static bool fetch(uint32_t *cursor, struct fix *fix)
{
    struct numbered item;

    if (!xQueuePeek(mailbox, &item, 0) || item.number == *cursor)
        return false;
    *cursor = item.number;
    *fix = item.fix;
    return true;
}

int fix_wait(uint32_t *cursor, struct fix *fix, uint32_t timeout_ms)
{
    TickType_t left = pdMS_TO_TICKS(timeout_ms);
    int place = 0;
    bool found;

    if (fetch(cursor, fix))
        return 0;
    vTaskSuspendAll();
    while (waiters[place])
        place++;
    waiters[place] = xTaskGetCurrentTaskHandle();
    xTaskResumeAll();
    ulTaskNotifyTakeIndexed(SLOT, pdTRUE, left);
    found = fetch(cursor, fix);
    waiters[place] = NULL;
    return found ? 0 : -ETIMEDOUT;
}
