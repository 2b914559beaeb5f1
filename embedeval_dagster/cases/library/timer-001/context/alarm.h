#pragma once

#include <cmsis_core.h>

typedef struct {
    __IO uint32_t CR;
    __IO uint32_t SR; /* write 1 to clear */
    __I uint32_t CNT;
    __IO uint32_t COMPARE;
} TIMER_Type;

#define TIMER ((TIMER_Type *)0x40002000u)
#define TIMER_CR_IE (1u << 0)
#define TIMER_SR_MATCH (1u << 0)
#define TIMER_IRQn 9

#define ALARM_COUNT 4u

void alarm_init(void);
void alarm_start(unsigned alarm, uint32_t delay_ms, uint32_t period_ms);
void alarm_cancel(unsigned alarm);
void TIMER_IRQHandler(void);

/* Provided by the application. */
void alarm_expired(unsigned alarm);
