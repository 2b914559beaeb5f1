#include "swap.h"

#define STEPS (3 * SLOT_PAGES)

struct state {
    uint32_t serial, left, not_serial, not_left;
};

static struct state load(void)
{
    struct state best = {0}, found;
    for (uint32_t at = STATE_PAGE_0; at <= STATE_PAGE_1; at += NOR_PAGE) {
        nor_read(at, &found, sizeof found);
        if (found.serial == ~found.not_serial && found.left == ~found.not_left &&
            found.serial > best.serial)
            best = found;
    }
    return best;
}

static void save(uint32_t serial, uint32_t left)
{
    struct state next = {serial, left, ~serial, ~left};
    uint32_t at = serial & 1 ? STATE_PAGE_1 : STATE_PAGE_0;
    nor_erase(at);
    nor_program(at, &next, sizeof next);
}

static void copy(uint32_t to, uint32_t from)
{
    uint8_t data[NOR_PAGE];
    nor_erase(to);
    nor_read(from, data, sizeof data);
    nor_program(to, data, sizeof data);
}

void swap_request(void)
{
    save(load().serial + 1, STEPS);
}

void swap_run(void)
{
    struct state now = load();
    while (now.left--) {
        uint32_t at = now.left / 3 * NOR_PAGE;
        if (now.left % 3 == 2)
            copy(SCRATCH_PAGE, SECONDARY_SLOT + at);
        else if (now.left % 3 == 1)
            copy(SECONDARY_SLOT + at, PRIMARY_SLOT + at);
        else
            copy(PRIMARY_SLOT + at, SCRATCH_PAGE);
        save(++now.serial, now.left);
    }
}
