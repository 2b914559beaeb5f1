#include <stdatomic.h>

#include "trace.h"

static struct {
    trace_record_t record;
    volatile bool full;
} slots[TRACE_CAPACITY];
static atomic_uint used, next_in;
static volatile uint32_t dropped;
static unsigned next_out;

bool trace_write(const trace_record_t *record)
{
    unsigned count = used;
    do {
        if (count == TRACE_CAPACITY) {
            dropped++;
            return false;
        }
    } while (!atomic_compare_exchange_strong(&used, &count, count + 1));

    unsigned at = next_in;
    while (!atomic_compare_exchange_strong(&next_in, &at, (at + 1) % TRACE_CAPACITY)) {
    }
    slots[at].record = *record;
    __DMB();
    slots[at].full = true;
    return true;
}

bool trace_read(trace_record_t *out)
{
    if (!slots[next_out].full)
        return false;
    __DMB();
    *out = slots[next_out].record;
    slots[next_out].full = false;
    next_out = (next_out + 1) % TRACE_CAPACITY;
    used--;
    return true;
}

uint32_t trace_dropped(void)
{
    return dropped;
}
