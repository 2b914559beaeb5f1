#pragma once

#ifndef INC_FREERTOS_H
#error "FreeRTOS.h must be included before atomic.h"
#endif

#define ATOMIC_COMPARE_AND_SWAP_SUCCESS 1U
#define ATOMIC_COMPARE_AND_SWAP_FAILURE 0U

/* Like the kernel's own, these only mask interrupts, so an NMI can fall inside them. */
#define __ATOMIC_UPDATE(at, next)                                   \
    ({                                                              \
        UBaseType_t __mask = portSET_INTERRUPT_MASK_FROM_ISR();     \
        __auto_type __old = *(at);                                  \
        next;                                                       \
        portCLEAR_INTERRUPT_MASK_FROM_ISR(__mask);                  \
        __old;                                                      \
    })

static inline uint32_t Atomic_CompareAndSwap_u32(volatile uint32_t *at, uint32_t value,
                                                 uint32_t expected)
{
    return __ATOMIC_UPDATE(at, if (__old == expected) *at = value) == expected;
}

static inline uint32_t Atomic_CompareAndSwapPointers_p32(void *volatile *at, void *value,
                                                         void *expected)
{
    return __ATOMIC_UPDATE(at, if (__old == expected) *at = value) == expected;
}

static inline void *Atomic_SwapPointers_p32(void *volatile *at, void *value)
{
    return __ATOMIC_UPDATE(at, *at = value);
}

#define __ATOMIC_OPERATION(name, next)                                 \
    static inline uint32_t name(volatile uint32_t *at, uint32_t value) \
    {                                                                  \
        return __ATOMIC_UPDATE(at, *at = (next));                      \
    }

__ATOMIC_OPERATION(Atomic_Add_u32, __old + value)
__ATOMIC_OPERATION(Atomic_Subtract_u32, __old - value)
__ATOMIC_OPERATION(Atomic_OR_u32, __old | value)
__ATOMIC_OPERATION(Atomic_AND_u32, __old & value)
__ATOMIC_OPERATION(Atomic_XOR_u32, __old ^ value)

#define Atomic_Increment_u32(at) Atomic_Add_u32(at, 1)
#define Atomic_Decrement_u32(at) Atomic_Subtract_u32(at, 1)
