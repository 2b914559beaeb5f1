#pragma once

#include <cmsis_core.h>

typedef struct {
    __IO uint32_t CR;
    __IO uint32_t SR; /* writing 0 to a flag clears it; writing 1 leaves it as it is */
    __IO uint32_t CNT;
    __I uint32_t CAPTURE;
} TIMER_Type;

#define TIMER ((TIMER_Type *)0x40002000u)
#define TIMER_CR_RUN (1u << 0)
#define TIMER_SR_WRAP (1u << 0)
#define TIMER_SR_EDGE (1u << 1)
#define TIMER_IRQn 9

void timebase_init(void);
uint64_t timebase_now(void);
void timebase_step(int64_t delta_us);
void TIMER_IRQHandler(void);

/* Provided by the application. */
void pulse_seen(uint64_t time_us);
