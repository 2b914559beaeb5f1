#include <zephyr/kernel.h>

#include "tap.h"

struct tap {
    tap_fn_t function;
    void *context;
};

static volatile struct tap installed;
static volatile struct tap *volatile in_use = &installed;

void *tap_set(tap_fn_t function, void *context)
{
    volatile struct tap next = {function, context};
    unsigned int key = irq_lock();
    void *previous = installed.function ? installed.context : NULL;

    /* The interrupt uses the copy on this stack while the lasting one is rewritten. */
    in_use = &next;
    installed.function = function;
    installed.context = context;
    in_use = &installed;
    irq_unlock(key);
    return previous;
}

void tap_dispatch(int16_t sample)
{
    volatile struct tap *tap = in_use;

    if (tap->function)
        tap->function(sample, tap->context);
}
