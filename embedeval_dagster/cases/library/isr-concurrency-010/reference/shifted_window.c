#include <zephyr/kernel.h>

#include "trace.h"

static struct window {
    size_t count;
    struct trace_sample samples[TRACE_DEPTH];
} window;
static atomic_t version;

void trace_record(const struct trace_sample *sample)
{
    if (window.count == TRACE_DEPTH)
        memmove(window.samples, window.samples + 1, --window.count * sizeof(*sample));
    window.samples[window.count++] = *sample;
    atomic_inc(&version);
}

size_t trace_latest(struct trace_sample *out, size_t max)
{
    struct window copy;
    atomic_val_t seen;

    do {
        seen = atomic_get(&version);
        copy = window;
        barrier_dmem_fence_full();
    } while (seen != atomic_get(&version));
    max = MIN(max, copy.count);
    memcpy(out, copy.samples + copy.count - max, max * sizeof(*out));
    return max;
}

void trace_await(unsigned int count)
{
    uint32_t start = atomic_get(&version);

    while ((uint32_t)atomic_get(&version) - start < count)
        k_busy_wait(5);
}
