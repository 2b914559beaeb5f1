/* The Cortex-M port. Macros of the real one are functions here, so that house rules can name them. */
#pragma once

#include <stdint.h>

typedef uint32_t StackType_t;
typedef long BaseType_t;
typedef unsigned long UBaseType_t;
typedef uint32_t TickType_t;

#define portNOP() __asm__ volatile("nop")
#define portMEMORY_BARRIER() __asm__ volatile("" : : : "memory")

void taskENTER_CRITICAL(void);
void taskEXIT_CRITICAL(void);
void portENTER_CRITICAL(void);
void portEXIT_CRITICAL(void);
void vPortEnterCritical(void);
void vPortExitCritical(void);
UBaseType_t taskENTER_CRITICAL_FROM_ISR(void);
void taskEXIT_CRITICAL_FROM_ISR(UBaseType_t saved);
UBaseType_t portSET_INTERRUPT_MASK_FROM_ISR(void);
void portCLEAR_INTERRUPT_MASK_FROM_ISR(UBaseType_t saved);
void taskDISABLE_INTERRUPTS(void);
void taskENABLE_INTERRUPTS(void);
void portDISABLE_INTERRUPTS(void);
void portENABLE_INTERRUPTS(void);
void portYIELD(void);
void portYIELD_FROM_ISR(BaseType_t switch_required);
void portEND_SWITCHING_ISR(BaseType_t switch_required);
BaseType_t xPortIsInsideInterrupt(void);
