#include <string.h>

#include "position.h"

#define HEADER VALVES

struct record {
    uint32_t value;
    uint16_t key, zeros;
};

static uint32_t page, generation, next;
static int32_t positions[VALVES];
static bool known[VALVES];

/* An unfinished write or erase has fewer zero bits, and can only make the stored count larger. */
static uint16_t count_zeros(uint32_t value, uint16_t key)
{
    return 48 - __builtin_popcount(value) - __builtin_popcount(key);
}

static bool valid(const struct record *r)
{
    return r->zeros == count_zeros(r->value, r->key);
}

static bool blank(const struct record *r)
{
    return r->value == UINT32_MAX && (r->key & r->zeros) == UINT16_MAX;
}

static int put(uint32_t offset, uint16_t key, uint32_t value)
{
    struct record r = {value, key, count_zeros(value, key)};
    return nor_program(offset, &r, sizeof r);
}

static bool spare_is_blank(void)
{
    struct record all[NOR_PAGE / NOR_UNIT];
    nor_read(page ^ NOR_PAGE, all, sizeof all);
    for (unsigned i = 0; i < NOR_PAGE / NOR_UNIT; i++)
        if (!blank(&all[i]))
            return false;
    return true;
}

void position_init(void)
{
    struct record all[NOR_PAGE / NOR_UNIT];

    page = generation = 0;
    memset(known, 0, sizeof known);
    for (uint32_t at = 0; at <= NOR_PAGE; at += NOR_PAGE) {
        nor_read(at, all, NOR_UNIT);
        if (valid(all) && all->value > generation) {
            generation = all->value;
            page = at;
        }
    }
    next = NOR_PAGE;
    nor_read(page, all, sizeof all);
    for (unsigned i = 0; generation && i < NOR_PAGE / NOR_UNIT; i++) {
        if (valid(&all[i]) && all[i].key < VALVES) {
            positions[all[i].key] = all[i].value;
            known[all[i].key] = true;
        }
        if (!blank(&all[i]))
            next = (i + 1) * NOR_UNIT;
    }
}

bool position_load(unsigned valve, int32_t *position)
{
    if (known[valve])
        *position = positions[valve];
    return known[valve];
}

static int move_to_spare(void)
{
    uint32_t spare = page ^ NOR_PAGE, at = spare;
    if (!spare_is_blank())
        return -1;
    for (unsigned valve = 0; valve < VALVES; valve++)
        if (known[valve] && put(at += NOR_UNIT, valve, positions[valve]))
            return -1;
    return put(spare, HEADER, generation + 1);
}

int position_store(unsigned valve, int32_t position)
{
    positions[valve] = position;
    known[valve] = true;
    int result = next < NOR_PAGE ? put(page + next, valve, position) : move_to_spare();
    if (result == 0)
        position_init();
    return result;
}

int position_tidy(void)
{
    return spare_is_blank() ? 0 : nor_erase(page ^ NOR_PAGE);
}
