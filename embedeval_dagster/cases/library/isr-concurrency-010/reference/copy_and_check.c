#include <zephyr/kernel.h>

#include "trace.h"

static struct trace_sample ring[TRACE_DEPTH];
static volatile uint32_t written, stored;

void trace_record(const struct trace_sample *sample)
{
    ring[written % TRACE_DEPTH] = *sample;
    if (stored < TRACE_DEPTH)
        stored++;
    written++;
}

size_t trace_latest(struct trace_sample *out, size_t max)
{
    uint32_t end, count;

    do {
        end = written;
        count = stored;
        count = MIN(count, max);
        compiler_barrier();
        for (uint32_t i = 0; i < count; i++)
            out[i] = ring[(end - count + i) % TRACE_DEPTH];
        compiler_barrier();
    } while (written != end);
    return count;
}

void trace_await(unsigned int count)
{
    uint32_t start = written;

    while (written - start < count) {
    }
}
