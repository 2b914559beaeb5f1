/* With one core, a spinlock only masks interrupts. Stack depths are in bytes. */
#pragma once

#include <limits.h>

#include <esp_system.h>

typedef uint8_t StackType_t;
typedef int BaseType_t;
typedef unsigned UBaseType_t;
typedef uint32_t TickType_t;
typedef struct { uint32_t owner, count; } portMUX_TYPE;

#define portMUX_INITIALIZER_UNLOCKED {0xB33FFFFF, 0}
#define portMUX_INITIALIZE(mux) (*(mux) = (portMUX_TYPE)portMUX_INITIALIZER_UNLOCKED)
#define spinlock_initialize portMUX_INITIALIZE
#define portNUM_PROCESSORS 1
#define tskNO_AFFINITY 0x7FFFFFFF
#define xPortGetCoreID() 0
#define portMEMORY_BARRIER() __asm__ volatile("" : : : "memory")
#define portNOP() __asm__ volatile("nop")

void taskENTER_CRITICAL(portMUX_TYPE *mux);
void taskEXIT_CRITICAL(portMUX_TYPE *mux);
void taskENTER_CRITICAL_ISR(portMUX_TYPE *mux);
void taskEXIT_CRITICAL_ISR(portMUX_TYPE *mux);
void portENTER_CRITICAL(portMUX_TYPE *mux);
void portEXIT_CRITICAL(portMUX_TYPE *mux);
void portENTER_CRITICAL_ISR(portMUX_TYPE *mux);
void portEXIT_CRITICAL_ISR(portMUX_TYPE *mux);
void portENTER_CRITICAL_SAFE(portMUX_TYPE *mux);
void portEXIT_CRITICAL_SAFE(portMUX_TYPE *mux);
UBaseType_t portSET_INTERRUPT_MASK_FROM_ISR(void);
void portCLEAR_INTERRUPT_MASK_FROM_ISR(UBaseType_t saved);
void taskDISABLE_INTERRUPTS(void);
void taskENABLE_INTERRUPTS(void);
void portDISABLE_INTERRUPTS(void);
void portENABLE_INTERRUPTS(void);
void portYIELD(void);
void portYIELD_FROM_ISR(BaseType_t switch_required);
#define portYIELD_FROM_ISR(...) (portYIELD_FROM_ISR)(1 __VA_OPT__(&&(__VA_ARGS__)))
BaseType_t xPortInIsrContext(void);
