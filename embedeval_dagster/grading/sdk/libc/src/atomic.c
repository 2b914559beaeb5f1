/* The CPU has no 64-bit atomic instruction, so, as on real parts, these mask interrupts. */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static uint32_t enter(void)
{
    uint32_t mask;
    __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(mask) : : "memory");
    return mask;
}

static void leave(uint32_t mask) { __asm__ volatile("msr primask, %0" : : "r"(mask) : "memory"); }

/* The compiler knows these names as its own built-ins, so they can only be given as labels. */
void load(size_t size, void *at, void *old) __asm__("__atomic_load");
void store(size_t size, void *at, void *value) __asm__("__atomic_store");
void exchange(size_t size, void *at, void *value, void *old) __asm__("__atomic_exchange");
bool swap(size_t size, void *at, void *expected, void *value) __asm__("__atomic_compare_exchange");

void load(size_t size, void *at, void *old) { exchange(size, at, at, old); }
void store(size_t size, void *at, void *value) { exchange(size, at, value, at); }

void exchange(size_t size, void *at, void *value, void *old)
{
    uint32_t mask = enter();
    memmove(old, at, size);
    memmove(at, value, size);
    leave(mask);
}

bool swap(size_t size, void *at, void *expected, void *value)
{
    uint32_t mask = enter();
    bool same = !memcmp(at, expected, size);
    memcpy(same ? at : expected, same ? value : at, size);
    leave(mask);
    return same;
}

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

UPDATE(exchange, value)
UPDATE(fetch_add, old + value)
UPDATE(fetch_sub, old - value)
UPDATE(fetch_and, old & value)
UPDATE(fetch_or, old | value)
UPDATE(fetch_xor, old ^ value)
