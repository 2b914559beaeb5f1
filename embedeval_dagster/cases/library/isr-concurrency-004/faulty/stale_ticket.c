#include <stdatomic.h>

#include "trace.h"

static struct {
    trace_record_t record;
    uint32_t drops;
    atomic_bool ready;
} slots[TRACE_CAPACITY];
static atomic_uint head, tail, dropped;
static uint32_t reported;

bool trace_write(const trace_record_t *record)
{
    unsigned ticket = atomic_load(&head), drops;
    do {
        if (ticket - atomic_load(&tail) >= TRACE_CAPACITY) {
            atomic_fetch_add(&dropped, 1);
            return false;
        }
        drops = atomic_load(&dropped);
    } while (!atomic_compare_exchange_weak(&head, &ticket, ticket + 1));
    unsigned at = ticket % TRACE_CAPACITY;
    slots[at].drops = drops;
    slots[at].record = *record;
    atomic_store(&slots[at].ready, true);
    return true;
}

bool trace_read(trace_record_t *out, uint32_t *gap)
{
    unsigned at = atomic_load(&tail) % TRACE_CAPACITY;
    if (!atomic_load(&slots[at].ready))
        return false;
    *out = slots[at].record;
    *gap = slots[at].drops - reported;
    reported += *gap;
    atomic_store(&slots[at].ready, false);
    atomic_fetch_add(&tail, 1);
    return true;
}
