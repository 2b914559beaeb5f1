#include <zephyr/kernel.h>

#include "tap.h"

static struct tap {
    tap_fn_t function;
    void *context;
} taps[2];
static atomic_t active;
static K_MUTEX_DEFINE(setters);

void *tap_set(tap_fn_t function, void *context)
{
    k_mutex_lock(&setters, K_FOREVER);
    int old = atomic_get(&active);
    void *previous = taps[old].context;

    atomic_set(&active, !old);
    taps[!old] = (struct tap){function, function ? context : NULL};
    k_mutex_unlock(&setters);
    return previous;
}

void tap_dispatch(int16_t sample)
{
    const struct tap *tap = &taps[atomic_get(&active)];

    if (tap->function)
        tap->function(sample, tap->context);
}
