#pragma once

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>
#include <sys/param.h>
#include <sys/types.h>
#include <zephyr/sys/__assert.h>
#include <zephyr/sys/time_units.h>
#include <zephyr/sys/util_macro.h>

#define POINTER_TO_UINT(x) ((uintptr_t)(x))
#define UINT_TO_POINTER(x) ((void *)(uintptr_t)(x))
#define POINTER_TO_INT(x) ((intptr_t)(x))
#define INT_TO_POINTER(x) ((void *)(intptr_t)(x))

#define BITS_PER_BYTE 8
#define BITS_PER_LONG 32
#define BITS_PER_LONG_LONG 64
#define NUM_BITS(type) (sizeof(type) * 8)
#define GENMASK(high, low) ((~0UL << (low)) & (~0UL >> (31 - (high))))
#define GENMASK64(high, low) ((~0ULL << (low)) & (~0ULL >> (63 - (high))))

#define ZERO_OR_COMPILE_ERROR(condition) ((int)sizeof(char[1 - 2 * !(condition)]) - 1)
#define IS_ARRAY(array)                                                                            \
    ZERO_OR_COMPILE_ERROR(!__builtin_types_compatible_p(__typeof__(array), __typeof__(&(array)[0])))
#define ARRAY_SIZE(array) ((size_t)(IS_ARRAY(array) + sizeof(array) / sizeof((array)[0])))
#define ARRAY_INDEX(array, p) ((__typeof__((array)[0]) *)(p) - (array))
#define PART_OF_ARRAY(array, p)                                                                    \
    ((p) && (uintptr_t)(p) >= (uintptr_t)(array) && (uintptr_t)(p) < (uintptr_t)(array) + sizeof(array))
#define IS_ARRAY_ELEMENT(array, p)                                                                 \
    (PART_OF_ARRAY(array, p) && ((uintptr_t)(p) - (uintptr_t)(array)) % sizeof((array)[0]) == 0)
#define ARRAY_FOR_EACH(array, i) for (size_t i = 0; (i) < ARRAY_SIZE(array); ++(i))
#define ARRAY_FOR_EACH_PTR(array, p)                                                               \
    for (__typeof__(*(array)) *p = (array); (size_t)((p) - (array)) < ARRAY_SIZE(array); ++(p))
#define CONTAINER_OF(p, type, field) ((type *)((char *)(p) - offsetof(type, field)))
#define SIZEOF_FIELD(type, field) sizeof(((type *)0)->field)
#define FLEXIBLE_ARRAY_DECLARE(type, name) type name[]
#define CONCAT(a, b) _CONCAT(a, b)

#define IS_ALIGNED(p, align) ((uintptr_t)(p) % (align) == 0)
#define ROUND_DOWN(x, align) ((unsigned long)(x) / (unsigned long)(align) * (unsigned long)(align))
#define ROUND_UP(x, align) ROUND_DOWN((unsigned long)(x) + ((unsigned long)(align) - 1), align)
#define WB_UP(x) ROUND_UP(x, sizeof(void *))
#define WB_DN(x) ROUND_DOWN(x, sizeof(void *))
#define DIV_ROUND_UP(n, d) (((n) + (d) - 1) / (d))
#define DIV_ROUND_CLOSEST(n, d) (((n) < 0) != ((d) < 0) ? ((n) - (d) / 2) / (d) : ((n) + (d) / 2) / (d))
#define CLAMP(value, low, high) ((value) <= (low) ? (low) : MIN(value, high))
#define IN_RANGE(value, low, high) ((value) >= (low) && (value) <= (high))
#define LOG2(x) ((x) < 1 ? -1 : 63 - __builtin_clzll(x))
#define LOG2CEIL(x) ((x) <= 1 ? 0 : LOG2((x) - 1) + 1)
#define NHPOT(x) ((x) < 1 ? 1 : 1ULL << LOG2CEIL(x))
#define KB(x) ((size_t)(x) << 10)
#define MB(x) (KB(x) << 10)
#define KHZ(x) ((x) * 1000)
#define MHZ(x) (KHZ(x) * 1000)

#define WAIT_FOR(condition, timeout_us, delay)                                                     \
    ({                                                                                             \
        uint32_t z_cycles = k_us_to_cyc_ceil32(timeout_us), z_start = k_cycle_get_32();            \
        while (!(condition) && k_cycle_get_32() - z_start < z_cycles) {                            \
            delay;                                                                                 \
        }                                                                                          \
        (condition);                                                                               \
    })

static inline bool is_power_of_two(unsigned int x) { return IS_POWER_OF_TWO(x); }
static inline int32_t sign_extend(uint32_t value, uint8_t sign_bit)
{
    return (int32_t)(value << (31 - sign_bit)) >> (31 - sign_bit);
}
static inline int64_t sign_extend_64(uint64_t value, uint8_t sign_bit)
{
    return (int64_t)(value << (63 - sign_bit)) >> (63 - sign_bit);
}
static inline unsigned int find_lsb_set(uint32_t bits) { return __builtin_ffs(bits); }
static inline unsigned int find_msb_set(uint32_t bits) { return bits ? 32 - __builtin_clz(bits) : 0; }
static inline uint8_t bcd2bin(uint8_t bcd) { return 10 * (bcd >> 4) + (bcd & 15); }
static inline uint8_t bin2bcd(uint8_t value) { return value / 10 << 4 | value % 10; }
static inline bool util_memeq(const void *a, const void *b, size_t n) { return !memcmp(a, b, n); }

int char2hex(char character, uint8_t *value);
int hex2char(uint8_t value, char *character);
size_t bin2hex(const uint8_t *from, size_t length, char *hex, size_t size);
size_t hex2bin(const char *hex, size_t length, uint8_t *to, size_t size);
