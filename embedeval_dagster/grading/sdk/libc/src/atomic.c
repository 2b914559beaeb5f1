/* The CPU has no 64-bit atomic instruction, so, as on real parts, these mask interrupts. */
#include <stdbool.h>
#include <stdint.h>

static uint32_t enter(void)
{
    uint32_t mask;
    __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(mask) : : "memory");
    return mask;
}

static void leave(uint32_t mask) { __asm__ volatile("msr primask, %0" : : "r"(mask) : "memory"); }

#define UPDATE(name, next)                                                                         \
    uint64_t name##_8(volatile uint64_t *at, uint64_t value) __asm__("__atomic_" #name "_8");      \
    uint64_t name##_8(volatile uint64_t *at, uint64_t value)                                       \
    {                                                                                              \
        uint32_t mask = enter();                                                                   \
        uint64_t old = *at;                                                                        \
        *at = next;                                                                                \
        leave(mask);                                                                               \
        return old;                                                                                \
    }

UPDATE(load, old)
UPDATE(store, value)
UPDATE(exchange, value)
UPDATE(fetch_add, old + value)
UPDATE(fetch_sub, old - value)
UPDATE(fetch_and, old & value)
UPDATE(fetch_or, old | value)
UPDATE(fetch_xor, old ^ value)

bool swap_8(volatile uint64_t *at, uint64_t *expected, uint64_t value)
    __asm__("__atomic_compare_exchange_8");
bool swap_8(volatile uint64_t *at, uint64_t *expected, uint64_t value)
{
    uint32_t mask = enter();
    bool same = *at == *expected;
    if (same)
        *at = value;
    else
        *expected = *at;
    leave(mask);
    return same;
}
