#include <stdatomic.h>

#include "trace.h"

#define SLOTS 8u

static trace_record_t records[SLOTS];
static atomic_bool ready[SLOTS];
static atomic_uint head, tail, dropped;

bool trace_write(const trace_record_t *record)
{
    unsigned ticket = atomic_load(&head);
    do {
        if (ticket - atomic_load(&tail) >= TRACE_CAPACITY) {
            atomic_fetch_add(&dropped, 1);
            return false;
        }
    } while (!atomic_compare_exchange_weak(&head, &ticket, ticket + 1));
    records[ticket % SLOTS] = *record;
    atomic_store(&ready[ticket % SLOTS], true);
    return true;
}

bool trace_read(trace_record_t *out)
{
    unsigned slot = atomic_load(&tail) % SLOTS;
    if (!atomic_load(&ready[slot]))
        return false;
    *out = records[slot];
    atomic_store(&ready[slot], false);
    atomic_fetch_add(&tail, 1);
    return true;
}

uint32_t trace_dropped(void)
{
    return atomic_load(&dropped);
}
