#include "FreeRTOS.h"
#include "table_lock.h"
#include "task.h"

#define MAX_TASKS 8
#define SLOT 1

static struct {
    TaskHandle_t task;
    UBaseType_t priority;
    bool waiting, writer;
    TickType_t deadline;
} users[MAX_TASKS];
static unsigned readers;
static bool writing;

static void lend_priority(void)
{
    UBaseType_t top = 0;

    for (int i = 0; i < MAX_TASKS; i++)
        if (users[i].waiting)
            top = configMAX(top, users[i].priority);
    for (int i = 0; i < MAX_TASKS; i++)
        if (users[i].task)
            vTaskPrioritySet(users[i].task, configMAX(top, users[i].priority));
}

static int place_of(TaskHandle_t task)
{
    int place = 0;

    while (users[place].task != task)
        place++;
    return place;
}

static void leave(int place)
{
    users[place].task = NULL;
    vTaskPrioritySet(NULL, users[place].priority);
    for (int i = 0; i < MAX_TASKS; i++)
        if (users[i].waiting)
            xTaskNotifyGiveIndexed(users[i].task, SLOT);
}

/* Until the first waiting writer's time is up, whether or not it wakes for that itself. */
static TickType_t next_writer_expiry(void)
{
    TickType_t soonest = portMAX_DELAY;

    for (int i = 0; i < MAX_TASKS; i++) {
        int32_t left = users[i].waiting && users[i].writer ? users[i].deadline - xTaskGetTickCount() : 0;
        if (left > 0)
            soonest = configMIN(soonest, (TickType_t)left);
    }
    return soonest;
}

static bool admits(bool writer)
{
    return !writing && (writer ? readers == 0 : next_writer_expiry() == portMAX_DELAY);
}

static bool acquire(bool writer, uint32_t timeout_ms)
{
    TickType_t began = xTaskGetTickCount(), limit = pdMS_TO_TICKS(timeout_ms), waited;

    vTaskSuspendAll();
    int place = place_of(NULL);
    users[place].task = xTaskGetCurrentTaskHandle();
    users[place].priority = uxTaskBasePriorityGet(NULL);
    users[place].waiting = true;
    users[place].writer = writer;
    users[place].deadline = began + limit;
    while (!admits(writer) && (waited = xTaskGetTickCount() - began) < limit) {
        TickType_t expiry = next_writer_expiry();

        lend_priority();
        xTaskResumeAll();
        ulTaskNotifyTakeIndexed(SLOT, pdTRUE, configMIN(limit - waited, expiry));
        vTaskSuspendAll();
    }
    bool admitted = admits(writer);
    users[place].waiting = false;
    if (!admitted)
        leave(place);
    else if (writer)
        writing = true;
    else
        readers++;
    lend_priority();
    xTaskResumeAll();
    return admitted;
}

int table_lock_init(void)
{
    return 0;
}

bool table_read_lock(uint32_t timeout_ms)
{
    return acquire(false, timeout_ms);
}

bool table_write_lock(uint32_t timeout_ms)
{
    return acquire(true, timeout_ms);
}

void table_read_unlock(void)
{
    vTaskSuspendAll();
    readers--;
    leave(place_of(xTaskGetCurrentTaskHandle()));
    xTaskResumeAll();
}

void table_write_unlock(void)
{
    vTaskSuspendAll();
    writing = false;
    leave(place_of(xTaskGetCurrentTaskHandle()));
    xTaskResumeAll();
}
