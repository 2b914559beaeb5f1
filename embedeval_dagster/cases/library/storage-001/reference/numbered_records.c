#include "position.h"

struct record {
    uint32_t serial, value, not_serial, not_value;
};

#define PER_PAGE (NOR_PAGE / sizeof(struct record))

static struct record slots[2 * PER_PAGE];
static int newest;

static bool blank(const struct record *r)
{
    return (r->serial & r->value & r->not_serial & r->not_value) == UINT32_MAX;
}

void position_init(void)
{
    nor_read(0, slots, sizeof slots);
    newest = -1;
    for (unsigned i = 0; i < 2 * PER_PAGE; i++) {
        const struct record *r = &slots[i];
        if (r->serial == ~r->not_serial && r->value == ~r->not_value &&
            (newest < 0 || r->serial > slots[newest].serial))
            newest = i;
    }
}

bool position_load(int32_t *position)
{
    if (newest >= 0)
        *position = slots[newest].value;
    return newest >= 0;
}

int position_store(int32_t position)
{
    uint32_t serial = newest < 0 ? 1 : slots[newest].serial + 1;
    struct record next = {serial, position, ~serial, ~(uint32_t)position};
    unsigned at = newest + 1;
    int result = 0;

    while (at % PER_PAGE && !blank(&slots[at]))
        at++;
    at %= 2 * PER_PAGE;
    if (at % PER_PAGE == 0)
        result = nor_erase(at * sizeof next);
    if (result == 0)
        result = nor_program(at * sizeof next, &next, sizeof next);
    position_init();
    return result;
}
