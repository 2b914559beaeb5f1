#include "FreeRTOS.h"
#include "semphr.h"
#include "table_lock.h"

struct side {
    unsigned holding, waiting;
    SemaphoreHandle_t grants;
};

static struct side readers, writers;
static SemaphoreHandle_t guard;

int table_lock_init(void)
{
    guard = xSemaphoreCreateMutex();
    readers.grants = xSemaphoreCreateCounting(8, 0);
    writers.grants = xSemaphoreCreateCounting(8, 0);
    configASSERT(guard && readers.grants && writers.grants);
    return 0;
}

static void grant(struct side *side)
{
    side->waiting--;
    side->holding++;
    xSemaphoreGive(side->grants);
}

static void admit(void)
{
    if (writers.waiting && !writers.holding && !readers.holding)
        grant(&writers);
    while (readers.waiting && !writers.waiting && !writers.holding)
        grant(&readers);
}

static bool acquire(struct side *side, uint32_t timeout_ms)
{
    xSemaphoreTake(guard, portMAX_DELAY);
    side->waiting++;
    admit();
    xSemaphoreGive(guard);
    if (xSemaphoreTake(side->grants, pdMS_TO_TICKS(timeout_ms)))
        return true;

    xSemaphoreTake(guard, portMAX_DELAY);
    bool granted = xSemaphoreTake(side->grants, 0);
    if (!granted) {
        side->waiting--;
        admit();
    }
    xSemaphoreGive(guard);
    return granted;
}

static void release(struct side *side)
{
    xSemaphoreTake(guard, portMAX_DELAY);
    side->holding--;
    admit();
    xSemaphoreGive(guard);
}

bool table_read_lock(uint32_t timeout_ms)
{
    return acquire(&readers, timeout_ms);
}

bool table_write_lock(uint32_t timeout_ms)
{
    return acquire(&writers, timeout_ms);
}

void table_read_unlock(void)
{
    release(&readers);
}

void table_write_unlock(void)
{
    release(&writers);
}
