#pragma once

#include <stdbool.h>
#include <zephyr/types.h>

#define Z_OVERFLOW(name, type, operation)                                                          \
    static inline bool name##_##operation##_overflow(type a, type b, type *result)                 \
    {                                                                                              \
        return __builtin_##operation##_overflow(a, b, result);                                     \
    }
#define Z_OVERFLOWS(name, type) Z_OVERFLOW(name, type, add) Z_OVERFLOW(name, type, mul)

Z_OVERFLOWS(u16, uint16_t)
Z_OVERFLOWS(u32, uint32_t)
Z_OVERFLOWS(u64, uint64_t)
Z_OVERFLOWS(size, size_t)

static inline int u32_count_leading_zeros(uint32_t x) { return x ? __builtin_clz(x) : 32; }
static inline int u32_count_trailing_zeros(uint32_t x) { return x ? __builtin_ctz(x) : 32; }
static inline int u64_count_leading_zeros(uint64_t x) { return x ? __builtin_clzll(x) : 64; }
static inline int u64_count_trailing_zeros(uint64_t x) { return x ? __builtin_ctzll(x) : 64; }
