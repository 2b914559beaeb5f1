#pragma once

#include <zephyr/toolchain.h>

#define BIT(n) (1UL << (n))
#define BIT64(n) (1ULL << (n))
#define BIT_MASK(n) (BIT(n) - 1UL)
#define BIT64_MASK(n) (BIT64(n) - 1ULL)
#define WRITE_BIT(value, bit, set) ((value) = (set) ? ((value) | BIT(bit)) : ((value) & ~BIT(bit)))
#define IS_BIT_SET(value, bit) ((((value) >> (bit)) & 1) != 0)
#define IS_BIT_MASK(mask) (((mask) & ((mask) + 1)) == 0)
#define IS_POWER_OF_TWO(x) ((x) != 0U && ((x) & ((x) - 1U)) == 0U)
#define LSB_GET(value) ((value) & -(value))
#define FIELD_GET(mask, value) (((value) & (mask)) / LSB_GET(mask))
#define FIELD_PREP(mask, value) (((value) * LSB_GET(mask)) & (mask))

/* Pasting a 1 or a 0 yields a comma, which shifts the argument that is picked. */
#define Z_IF_ONE_1 ~,
#define Z_IF_ZERO_0 ~,
#define Z_UNWRAP(...) __VA_ARGS__
#define Z_SECOND_UNWRAPPED(first, second, ...) Z_UNWRAP second
#define Z_PICK(probe, yes, no) Z_SECOND_UNWRAPPED(probe yes, no)
#define Z_COND(prefix, flag, yes, no) Z_PICK(prefix##flag, yes, no)
#define COND_CODE_1(flag, yes, no) Z_COND(Z_IF_ONE_, flag, yes, no)
#define COND_CODE_0(flag, yes, no) Z_COND(Z_IF_ZERO_, flag, yes, no)
#define IS_ENABLED(flag) COND_CODE_1(flag, (1), (0))
#define IF_ENABLED(flag, code) COND_CODE_1(flag, code, ())
#define IF_DISABLED(flag, code) COND_CODE_1(flag, (), code)
#define UTIL_CAT(a, b) _CONCAT(a, b)
#define EMPTY
#define IDENTITY(x) x
