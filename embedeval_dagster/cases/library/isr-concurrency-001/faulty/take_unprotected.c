#include "flow.h"

static volatile uint64_t total;
static volatile uint32_t untaken;

void FLOW_IRQHandler(void)
{
    total += FLOW_UL_PER_PULSE;
    untaken++;
}

void flow_restore_total(uint64_t total_ul)
{
    total = total_ul;
}

uint64_t flow_total_ul(void)
{
    uint32_t saved = __get_PRIMASK();
    __disable_irq();
    uint64_t copy = total;
    __set_PRIMASK(saved);
    return copy;
}

uint32_t flow_take_pulses(void)
{
    uint32_t pulses = untaken;
    untaken = 0;
    return pulses;
}
