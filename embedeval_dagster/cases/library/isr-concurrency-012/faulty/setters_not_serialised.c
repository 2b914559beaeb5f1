#include <zephyr/kernel.h>

#include "tap.h"

static struct tap {
    tap_fn_t function;
    void *context;
} taps[2];
static atomic_t active;

void *tap_set(tap_fn_t function, void *context)
{
    int old = atomic_get(&active);
    void *previous = taps[old].context;

    taps[!old] = (struct tap){function, function ? context : NULL};
    atomic_set(&active, !old);
    return previous;
}

void tap_dispatch(int16_t sample)
{
    const struct tap *tap = &taps[atomic_get(&active)];

    if (tap->function)
        tap->function(sample, tap->context);
}
