#include <stdatomic.h>

#include "events.h"

static atomic_uint pending;

void events_post(uint32_t events)
{
    atomic_fetch_or(&pending, events);
    __SEV();
}

uint32_t events_wait(uint32_t wanted)
{
    uint32_t found;
    while (!(found = atomic_fetch_and(&pending, ~wanted) & wanted))
        __NOP();
    return found;
}
