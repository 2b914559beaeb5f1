#pragma once

#include <stdint.h>

#define __ASM __asm__
#define __INLINE inline
#define __STATIC_INLINE static inline
#define __STATIC_FORCEINLINE static inline __attribute__((always_inline))
#define __NO_RETURN __attribute__((noreturn))
#define __USED __attribute__((used))
#define __WEAK __attribute__((weak))
#define __PACKED __attribute__((packed))
#define __PACKED_STRUCT struct __attribute__((packed))
#define __ALIGNED(bytes) __attribute__((aligned(bytes)))
#define __RESTRICT __restrict
#define __COMPILER_BARRIER() __asm__ volatile("" : : : "memory")

#define __NOP() __asm__ volatile("nop")
#define __DMB() __asm__ volatile("dmb" : : : "memory")
#define __DSB() __asm__ volatile("dsb" : : : "memory")
#define __ISB() __asm__ volatile("isb" : : : "memory")
#define __BKPT(value) __builtin_trap()
#define __CLREX() __builtin_arm_clrex()
#define __LDREXB(at) ((uint8_t)__builtin_arm_ldrex(at))
#define __LDREXH(at) ((uint16_t)__builtin_arm_ldrex(at))
#define __LDREXW(at) ((uint32_t)__builtin_arm_ldrex(at))
#define __STREXB(value, at) ((uint32_t)__builtin_arm_strex(value, at))
#define __STREXH(value, at) ((uint32_t)__builtin_arm_strex(value, at))
#define __STREXW(value, at) ((uint32_t)__builtin_arm_strex(value, at))
#define __REV(value) __builtin_bswap32(value)
#define __RBIT(value) __builtin_bitreverse32(value)

static inline uint8_t __CLZ(uint32_t value) { return value ? __builtin_clz(value) : 32; }

static inline uint32_t __REV16(uint32_t value)
{
    return (value & 0x00ff00ff) << 8 | (value >> 8 & 0x00ff00ff);
}

void __enable_irq(void);
void __disable_irq(void);
uint32_t __get_PRIMASK(void);
void __set_PRIMASK(uint32_t mask);
uint32_t __get_IPSR(void);
void __WFI(void);
void __WFE(void);
void __SEV(void);
uint32_t __get_BASEPRI(void);
void __set_BASEPRI(uint32_t priority);
void __set_BASEPRI_MAX(uint32_t priority);
uint32_t __get_CONTROL(void);
void __set_CONTROL(uint32_t control);
uint32_t __get_MSP(void);
void __set_MSP(uint32_t top);
uint32_t __get_PSP(void);
