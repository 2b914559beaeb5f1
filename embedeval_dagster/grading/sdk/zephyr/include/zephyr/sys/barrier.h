#pragma once

static inline void barrier_dmem_fence_full(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
static inline void barrier_dsync_fence_full(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
static inline void barrier_isync_fence_full(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

/* On Cortex-M the real header brings these in from CMSIS. */
#define __DMB() barrier_dmem_fence_full()
#define __DSB() barrier_dsync_fence_full()
#define __ISB() barrier_isync_fence_full()
#define __NOP() __asm__ volatile("nop")
#define arch_nop() __NOP()
