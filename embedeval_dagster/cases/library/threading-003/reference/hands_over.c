#include "FreeRTOS.h"
#include "semphr.h"
#include "table_lock.h"

#define MAX_TASKS 8

enum state { ABSENT, WAITING, HOLDING };

static struct user {
    enum state state;
    bool writer;
    TaskHandle_t task;
    UBaseType_t priority;
    SemaphoreHandle_t grant;
    TickType_t began, limit;
} users[MAX_TASKS];

#define EACH(name) for (struct user *name = users; name < users + MAX_TASKS; name++)

int table_lock_init(void)
{
    EACH(user) {
        user->grant = xSemaphoreCreateBinary();
        configASSERT(user->grant);
    }
    return 0;
}

static TickType_t time_left(const struct user *user)
{
    TickType_t waited = xTaskGetTickCount() - user->began;

    return user->state == WAITING && waited < user->limit ? user->limit - waited : 0;
}

static bool admits(bool writer)
{
    EACH(other)
        if (other->state == HOLDING ? writer || other->writer
                                    : !writer && other->writer && time_left(other))
            return false;
    return true;
}

static void settle(void)
{
    UBaseType_t top = 0;

    EACH(user) {
        if (user->state == WAITING && admits(user->writer)) {
            user->state = HOLDING;
            xSemaphoreGive(user->grant);
        }
        if (user->state == WAITING)
            top = configMAX(top, user->priority);
    }
    EACH(user)
        if (user->state != ABSENT)
            vTaskPrioritySet(user->task, configMAX(top, user->priority));
}

static void leave(struct user *self)
{
    self->state = ABSENT;
    vTaskPrioritySet(NULL, self->priority);
    settle();
}

static bool acquire(bool writer, uint32_t timeout_ms)
{
    struct user *self = users;

    vTaskSuspendAll();
    while (self->state != ABSENT)
        self++;
    self->state = WAITING;
    self->writer = writer;
    self->task = xTaskGetCurrentTaskHandle();
    self->priority = uxTaskBasePriorityGet(NULL);
    self->began = xTaskGetTickCount();
    self->limit = pdMS_TO_TICKS(timeout_ms);
    settle();
    for (TickType_t nap; (nap = time_left(self)); settle()) {
        EACH(other)
            if (other->writer && time_left(other))
                nap = configMIN(nap, time_left(other));
        xTaskResumeAll();
        xSemaphoreTake(self->grant, nap);
        vTaskSuspendAll();
    }
    xSemaphoreTake(self->grant, 0);
    bool granted = self->state == HOLDING;
    if (!granted)
        leave(self);
    xTaskResumeAll();
    return granted;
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
    TaskHandle_t task = xTaskGetCurrentTaskHandle();
    struct user *self = users;

    vTaskSuspendAll();
    while (self->state == ABSENT || self->task != task)
        self++;
    leave(self);
    xTaskResumeAll();
}

void table_write_unlock(void)
{
    table_read_unlock();
}
