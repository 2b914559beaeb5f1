#include <errno.h>
#include <stdbool.h>

#include "FreeRTOS.h"
#include "supervisor.h"
#include "task.h"

static struct client {
    TickType_t seen, deadline;
    bool paused;
} clients[SUP_MAX_CLIENTS];
static int count, culprit = -1;

static void judge(int id)
{
    struct client *client = &clients[id];

    if (culprit < 0 && !client->paused && xTaskGetTickCount() - client->seen > client->deadline)
        culprit = id;
}

static void supervise(void *unused)
{
    for (;;) {
        taskENTER_CRITICAL();
        for (int id = 0; id < count; id++)
            judge(id);
        taskEXIT_CRITICAL();
        if (culprit >= 0) {
            crash_note(culprit);
            vTaskSuspend(NULL);
        }
        wdt_feed();
        vTaskDelay(pdMS_TO_TICKS(100));
    }
}

static void report(int id, bool paused)
{
    taskENTER_CRITICAL();
    clients[id].seen = xTaskGetTickCount();
    clients[id].paused = paused;
    taskEXIT_CRITICAL();
}

int sup_init(void)
{
    wdt_start();
    return xTaskCreate(supervise, "sup", 128, NULL, 7, NULL) == pdPASS ? 0 : -ENOMEM;
}

int sup_register(uint32_t deadline_ms)
{
    int id = -ENOSPC;

    taskENTER_CRITICAL();
    if (count < SUP_MAX_CLIENTS) {
        id = count++;
        clients[id].deadline = pdMS_TO_TICKS(deadline_ms);
        clients[id].seen = xTaskGetTickCount();
    }
    taskEXIT_CRITICAL();
    return id;
}

void sup_check_in(int id)
{
    report(id, false);
}

void sup_pause(int id)
{
    report(id, true);
}
