#include <errno.h>
#include <stdbool.h>

#include "FreeRTOS.h"
#include "queue.h"
#include "supervisor.h"

#define FEED_EVERY pdMS_TO_TICKS(200)

struct message {
    int id;
    bool supervised;
};

static QueueHandle_t inbox, free_ids;
static volatile TickType_t allowed[SUP_MAX_CLIENTS];

static void supervise(void *unused)
{
    TickType_t due[SUP_MAX_CLIENTS] = {0};
    bool supervised[SUP_MAX_CLIENTS] = {false};

    for (;;) {
        struct message message;
        bool received = xQueueReceive(inbox, &message, FEED_EVERY);
        TickType_t now = xTaskGetTickCount();

        for (int id = 0; id < SUP_MAX_CLIENTS; id++) {
            if (supervised[id] && now > due[id]) {
                crash_note(id);
                vTaskSuspend(NULL);
            }
        }
        if (received) {
            supervised[message.id] = message.supervised;
            due[message.id] = now + allowed[message.id];
        }
        wdt_feed();
    }
}

int sup_init(void)
{
    inbox = xQueueCreate(SUP_MAX_CLIENTS, sizeof(struct message));
    free_ids = xQueueCreate(SUP_MAX_CLIENTS, sizeof(int));
    configASSERT(inbox && free_ids);
    for (int id = 0; id < SUP_MAX_CLIENTS; id++)
        xQueueSend(free_ids, &id, 0);
    wdt_start();
    return xTaskCreate(supervise, "sup", 160, NULL, 7, NULL) == pdPASS ? 0 : -ENOMEM;
}

int sup_register(uint32_t deadline_ms)
{
    int id;

    if (!xQueueReceive(free_ids, &id, 0))
        return -ENOSPC;
    allowed[id] = pdMS_TO_TICKS(deadline_ms);
    sup_check_in(id);
    return id;
}

void sup_check_in(int id)
{
    xQueueSend(inbox, &(struct message){id, true}, 0);
}

void sup_pause(int id)
{
    xQueueSend(inbox, &(struct message){id, false}, 0);
}
