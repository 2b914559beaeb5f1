#include "events.h"

static volatile uint32_t pending;

void events_post(uint32_t events)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    pending |= events;
    __set_PRIMASK(mask);
}

uint32_t events_wait(uint32_t wanted)
{
    for (;;) {
        __disable_irq();
        uint32_t found = pending & wanted;
        pending &= ~found;
        if (!found)
            __WFI();
        __enable_irq();
        if (found)
            return found;
    }
}
