#include <errno.h>
#include <stdbool.h>

#include "FreeRTOS.h"
#include "event_groups.h"
#include "tanks.h"

static volatile uint32_t levels[TANK_COUNT];
static EventGroupHandle_t idle_tanks;

int tanks_init(const uint32_t levels_ml[TANK_COUNT])
{
    for (unsigned i = 0; i < TANK_COUNT; i++)
        levels[i] = levels_ml[i];
    idle_tanks = xEventGroupCreate();
    configASSERT(idle_tanks);
    xEventGroupSetBits(idle_tanks, (1u << TANK_COUNT) - 1);
    return 0;
}

static void claim(EventBits_t tanks)
{
    xEventGroupWaitBits(idle_tanks, tanks, pdTRUE, pdTRUE, portMAX_DELAY);
}

int tank_transfer(unsigned from, unsigned to, uint32_t ml)
{
    if (from >= TANK_COUNT || to >= TANK_COUNT || from == to || ml == 0)
        return -EINVAL;
    EventBits_t tanks = 1u << from | 1u << to;
    claim(tanks);
    int result = levels[from] < ml                    ? -ENODATA
                 : levels[to] + ml > TANK_CAPACITY_ML ? -ENOSPC
                                                      : pump_run(from, to, ml);
    if (result == 0) {
        levels[from] -= ml;
        levels[to] += ml;
    }
    xEventGroupSetBits(idle_tanks, tanks);
    return result;
}

uint32_t tank_level(unsigned tank)
{
    return levels[tank];
}
