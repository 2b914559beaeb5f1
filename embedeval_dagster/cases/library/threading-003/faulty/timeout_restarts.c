#include "FreeRTOS.h"
#include "table_lock.h"
#include "task.h"

#define MAX_TASKS 8
#define SLOT 1

static TaskHandle_t sleepers[MAX_TASKS];
static unsigned readers, writers_waiting;
static bool writing;

static void wake_all(void)
{
    for (int i = 0; i < MAX_TASKS; i++)
        if (sleepers[i])
            xTaskNotifyGiveIndexed(sleepers[i], SLOT);
}

static bool admits(bool writer)
{
    return !writing && (writer ? readers == 0 : writers_waiting == 0);
}

static bool acquire(bool writer, uint32_t timeout_ms)
{
    TickType_t began = xTaskGetTickCount(), limit = pdMS_TO_TICKS(timeout_ms), waited;
    int place = 0;

    vTaskSuspendAll();
    while (sleepers[place])
        place++;
    sleepers[place] = xTaskGetCurrentTaskHandle();
    writers_waiting += writer;
    while (!admits(writer) && (waited = xTaskGetTickCount() - began) < limit) {
        xTaskResumeAll();
        ulTaskNotifyTakeIndexed(SLOT, pdTRUE, limit);
        vTaskSuspendAll();
    }
    bool admitted = admits(writer);
    sleepers[place] = NULL;
    writers_waiting -= writer;
    if (admitted && writer)
        writing = true;
    else if (admitted)
        readers++;
    else if (writer)
        wake_all();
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
    if (--readers == 0)
        wake_all();
    xTaskResumeAll();
}

void table_write_unlock(void)
{
    vTaskSuspendAll();
    writing = false;
    wake_all();
    xTaskResumeAll();
}
