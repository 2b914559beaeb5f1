#include "FreeRTOS.h"
#include "table_lock.h"
#include "task.h"

#define MAX_TASKS 8
#define SLOT 1

static struct {
    TaskHandle_t task;
    UBaseType_t priority;
    bool waiting;
} users[MAX_TASKS];
static unsigned readers, writers_waiting;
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

static bool admits(bool writer)
{
    return !writing && (writer ? readers == 0 : writers_waiting == 0);
}

static bool acquire(bool writer, uint32_t timeout_ms)
{
    TickType_t began = xTaskGetTickCount(), limit = pdMS_TO_TICKS(timeout_ms), waited;

    vTaskSuspendAll();
    int place = place_of(NULL);
    users[place].task = xTaskGetCurrentTaskHandle();
    users[place].priority = uxTaskBasePriorityGet(NULL);
    users[place].waiting = true;
    writers_waiting += writer;
    while (!admits(writer) && (waited = xTaskGetTickCount() - began) < limit) {
        lend_priority();
        xTaskResumeAll();
        ulTaskNotifyTakeIndexed(SLOT, pdTRUE, limit - waited);
        vTaskSuspendAll();
    }
    bool admitted = admits(writer);
    users[place].waiting = false;
    writers_waiting -= writer;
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
