#include <errno.h>

#include "FreeRTOS.h"
#include "semphr.h"
#include "tanks.h"

static volatile uint32_t levels[TANK_COUNT];
static SemaphoreHandle_t locks[TANK_COUNT];
static StaticSemaphore_t lock_storage[TANK_COUNT];

int tanks_init(const uint32_t levels_ml[TANK_COUNT])
{
    for (unsigned i = 0; i < TANK_COUNT; i++) {
        levels[i] = levels_ml[i];
        locks[i] = xSemaphoreCreateMutexStatic(&lock_storage[i]);
    }
    return 0;
}

int tank_transfer(unsigned from, unsigned to, uint32_t ml)
{
    int result;

    if (from >= TANK_COUNT || to >= TANK_COUNT || from == to || ml == 0)
        return -EINVAL;
    xSemaphoreTake(locks[from], portMAX_DELAY);
    xSemaphoreTake(locks[to], portMAX_DELAY);
    if (levels[from] < ml)
        result = -ENODATA;
    else if (ml > TANK_CAPACITY_ML - levels[to])
        result = -ENOSPC;
    else
        result = pump_run(from, to, ml);
    if (result == 0) {
        levels[from] -= ml;
        levels[to] += ml;
    }
    xSemaphoreGive(locks[to]);
    xSemaphoreGive(locks[from]);
    return result;
}

uint32_t tank_level(unsigned tank)
{
    return levels[tank];
}
