#include <stdatomic.h>

#include "exchange.h"

#define FRESH 4u

struct roles {
    unsigned writing, reading;
    atomic_uint between;
};

static gains_t gain_sets[3];
static status_t statuses[3];
static struct roles down = {0, 1, 2}, up = {0, 1, 2};

static void hand_over(struct roles *roles)
{
    roles->writing = atomic_exchange(&roles->between, roles->writing | FRESH) & ~FRESH;
}

static unsigned newest(struct roles *roles)
{
    if (atomic_load(&roles->between) & FRESH)
        roles->reading = atomic_exchange(&roles->between, roles->reading) & ~FRESH;
    return roles->reading;
}

void gains_set(const gains_t *gains)
{
    gain_sets[down.writing] = *gains;
    hand_over(&down);
}

void gains_get(gains_t *out)
{
    *out = gain_sets[newest(&down)];
}

void status_publish(const status_t *status)
{
    statuses[up.writing] = *status;
    hand_over(&up);
}

void status_get(status_t *out)
{
    *out = statuses[newest(&up)];
}
