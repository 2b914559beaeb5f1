#pragma once

#ifndef INC_FREERTOS_H
#error "FreeRTOS.h must be included before atomic.h"
#endif

#define ATOMIC_COMPARE_AND_SWAP_SUCCESS 1U
#define ATOMIC_COMPARE_AND_SWAP_FAILURE 0U

#define Atomic_CompareAndSwap_u32(at, value, expected) \
    ((uint32_t)__sync_bool_compare_and_swap(at, expected, value))
#define Atomic_CompareAndSwapPointers_p32(at, value, expected) \
    ((uint32_t)__sync_bool_compare_and_swap(at, expected, value))
#define Atomic_SwapPointers_p32(at, value) __atomic_exchange_n(at, value, __ATOMIC_SEQ_CST)
#define Atomic_Add_u32(at, count) __sync_fetch_and_add(at, count)
#define Atomic_Subtract_u32(at, count) __sync_fetch_and_sub(at, count)
#define Atomic_Increment_u32(at) __sync_fetch_and_add(at, 1)
#define Atomic_Decrement_u32(at) __sync_fetch_and_sub(at, 1)
#define Atomic_OR_u32(at, bits) __sync_fetch_and_or(at, bits)
#define Atomic_AND_u32(at, bits) __sync_fetch_and_and(at, bits)
#define Atomic_XOR_u32(at, bits) __sync_fetch_and_xor(at, bits)
