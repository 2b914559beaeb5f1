#pragma once

#include <zephyr/sys/util.h>

typedef long atomic_t;
typedef atomic_t atomic_val_t;
typedef void *atomic_ptr_t;
typedef atomic_ptr_t atomic_ptr_val_t;

#define ATOMIC_INIT(value) (value)
#define ATOMIC_PTR_INIT(value) (value)
#define ATOMIC_BITS 32U
#define ATOMIC_MASK(bit) BIT((unsigned long)(bit) % ATOMIC_BITS)
#define ATOMIC_ELEM(array, bit) ((array) + (bit) / ATOMIC_BITS)
#define ATOMIC_BITMAP_SIZE(bits) DIV_ROUND_UP(bits, ATOMIC_BITS)
#define ATOMIC_DEFINE(name, bits) atomic_t name[ATOMIC_BITMAP_SIZE(bits)]

#define Z_ATOMIC(name, type, builtin)                                                              \
    static inline type name(type *target, type value)                                              \
    {                                                                                              \
        return builtin(target, value, __ATOMIC_SEQ_CST);                                           \
    }
#define Z_ATOMIC_BASICS(prefix, type)                                                              \
    Z_ATOMIC(prefix##_set, type, __atomic_exchange_n)                                              \
    static inline type prefix##_clear(type *target) { return prefix##_set(target, 0); }            \
    static inline type prefix##_get(const type *target)                                            \
    {                                                                                              \
        return __atomic_load_n(target, __ATOMIC_SEQ_CST);                                          \
    }                                                                                              \
    static inline bool prefix##_cas(type *target, type old, type value)                            \
    {                                                                                              \
        return __atomic_compare_exchange_n(target, &old, value, 0, __ATOMIC_SEQ_CST,               \
                                           __ATOMIC_SEQ_CST);                                      \
    }

Z_ATOMIC_BASICS(atomic, atomic_t)
Z_ATOMIC_BASICS(atomic_ptr, atomic_ptr_t)
Z_ATOMIC(atomic_add, atomic_t, __atomic_fetch_add)
Z_ATOMIC(atomic_sub, atomic_t, __atomic_fetch_sub)
Z_ATOMIC(atomic_or, atomic_t, __atomic_fetch_or)
Z_ATOMIC(atomic_xor, atomic_t, __atomic_fetch_xor)
Z_ATOMIC(atomic_and, atomic_t, __atomic_fetch_and)
Z_ATOMIC(atomic_nand, atomic_t, __atomic_fetch_nand)

static inline atomic_val_t atomic_inc(atomic_t *target) { return atomic_add(target, 1); }
static inline atomic_val_t atomic_dec(atomic_t *target) { return atomic_sub(target, 1); }
static inline bool atomic_test_bit(const atomic_t *target, int bit)
{
    return atomic_get(ATOMIC_ELEM(target, bit)) & ATOMIC_MASK(bit);
}
static inline bool atomic_test_and_set_bit(atomic_t *target, int bit)
{
    return atomic_or(ATOMIC_ELEM(target, bit), ATOMIC_MASK(bit)) & ATOMIC_MASK(bit);
}
static inline bool atomic_test_and_clear_bit(atomic_t *target, int bit)
{
    return atomic_and(ATOMIC_ELEM(target, bit), ~ATOMIC_MASK(bit)) & ATOMIC_MASK(bit);
}
static inline void atomic_set_bit(atomic_t *target, int bit) { atomic_test_and_set_bit(target, bit); }
static inline void atomic_clear_bit(atomic_t *target, int bit)
{
    atomic_test_and_clear_bit(target, bit);
}
static inline void atomic_set_bit_to(atomic_t *target, int bit, bool value)
{
    value ? atomic_set_bit(target, bit) : atomic_clear_bit(target, bit);
}
