#include <stdatomic.h>

#include "flow.h"

static volatile uint64_t total;
static atomic_uint untaken;

void FLOW_IRQHandler(void)
{
    total += FLOW_UL_PER_PULSE;
    atomic_fetch_add(&untaken, 1);
}

void flow_restore_total(uint64_t total_ul)
{
    total = total_ul;
}

uint64_t flow_total_ul(void)
{
    uint64_t copy;
    do {
        copy = total;
    } while (copy != total);
    return copy;
}

uint32_t flow_take_pulses(void)
{
    return atomic_exchange(&untaken, 0);
}
