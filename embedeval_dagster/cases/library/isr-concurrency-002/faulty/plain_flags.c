#include "events.h"

static uint32_t pending;

void events_post(uint32_t events)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    pending |= events;
    __set_PRIMASK(mask);
}

uint32_t events_wait(uint32_t wanted)
{
    while (!(pending & wanted)) {
    }
    __disable_irq();
    uint32_t found = pending & wanted;
    pending &= ~found;
    __enable_irq();
    return found;
}
