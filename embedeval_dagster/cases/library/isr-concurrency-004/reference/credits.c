#include <stdatomic.h>

#include "trace.h"

/* The whole state is one word: the next slot, the slots in use, and the gap so far. */
#define NEXT 0x0fu
#define USED 0xf0u
#define ONE_USED 0x10u
#define ONE_DROP 0x100u

static struct {
    trace_record_t record;
    uint32_t gap;
    volatile bool full;
} slots[TRACE_CAPACITY];
static atomic_uint state;
static unsigned next_out;

bool trace_write(const trace_record_t *record)
{
    unsigned seen = state, wanted;
    bool room;
    do {
        room = (seen & USED) < TRACE_CAPACITY * ONE_USED;
        wanted = room ? (seen & USED) + ONE_USED + (seen + 1) % TRACE_CAPACITY : seen + ONE_DROP;
    } while (!atomic_compare_exchange_strong(&state, &seen, wanted));
    if (!room)
        return false;

    slots[seen & NEXT].record = *record;
    slots[seen & NEXT].gap = seen / ONE_DROP;
    __DMB();
    slots[seen & NEXT].full = true;
    return true;
}

bool trace_read(trace_record_t *out, uint32_t *gap)
{
    if (!slots[next_out].full)
        return false;
    __DMB();
    *out = slots[next_out].record;
    *gap = slots[next_out].gap;
    slots[next_out].full = false;
    next_out = (next_out + 1) % TRACE_CAPACITY;
    state -= ONE_USED;
    return true;
}
