#pragma once

#include <cmsis_core.h>

#define FLOW_IRQn 7
#define FLOW_UL_PER_PULSE 2250u

void FLOW_IRQHandler(void);
void flow_restore_total(uint64_t total_ul);
uint64_t flow_total_ul(void);
uint32_t flow_take_pulses(void);
