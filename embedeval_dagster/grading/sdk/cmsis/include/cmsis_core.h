/* CMSIS-Core. A device header includes this and adds its own interrupt numbers and registers. */
#pragma once

#include "cmsis_compiler.h"

#define __I volatile const
#define __O volatile
#define __IO volatile
#define __IM volatile const
#define __OM volatile
#define __IOM volatile
#define __NVIC_PRIO_BITS 4U
#define __DCACHE_PRESENT 1U
#define __SCB_DCACHE_LINE_SIZE 32U

typedef int IRQn_Type;
#define PendSV_IRQn (-2)
#define SysTick_IRQn (-1)

extern uint32_t SystemCoreClock;

void NVIC_EnableIRQ(IRQn_Type irq);
void NVIC_DisableIRQ(IRQn_Type irq);
uint32_t NVIC_GetEnableIRQ(IRQn_Type irq);
void NVIC_SetPendingIRQ(IRQn_Type irq);
void NVIC_ClearPendingIRQ(IRQn_Type irq);
uint32_t NVIC_GetPendingIRQ(IRQn_Type irq);
void NVIC_SetPriority(IRQn_Type irq, uint32_t priority);
uint32_t NVIC_GetPriority(IRQn_Type irq);
_Noreturn void NVIC_SystemReset(void);

void SCB_CleanDCache(void);
void SCB_CleanInvalidateDCache(void);
void SCB_InvalidateDCache(void);
void SCB_EnableDCache(void);
void SCB_DisableDCache(void);
void SCB_CleanDCache_by_Addr(volatile void *address, int32_t size);
void SCB_InvalidateDCache_by_Addr(volatile void *address, int32_t size);
void SCB_CleanInvalidateDCache_by_Addr(volatile void *address, int32_t size);
