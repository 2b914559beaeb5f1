#include "exchange.h"

static gains_t banks[2];
static volatile uint32_t live;
static status_t latest;
static uint32_t published;

void gains_set(const gains_t *gains)
{
    uint32_t spare = live ^ 1;
    banks[spare] = *gains;
    __DMB();
    live = spare;
}

void gains_get(gains_t *out)
{
    *out = banks[live];
}

void status_publish(const status_t *status)
{
    latest = *status;
    published++;
}

void status_get(status_t *out)
{
    uint32_t seen;
    do {
        seen = published;
        *out = latest;
    } while (seen != published);
}
