#include "position.h"

static uint32_t page, generation, next, current;
static bool known;

static bool get(uint32_t offset, uint32_t *value, bool *used)
{
    uint32_t pair[2];
    nor_read(offset, pair, sizeof pair);
    *used = (pair[0] & pair[1]) != UINT32_MAX;
    if (pair[0] != ~pair[1])
        return false;
    *value = pair[0];
    return true;
}

static int put(uint32_t offset, uint32_t value)
{
    uint32_t pair[2] = {value, ~value};
    return nor_program(offset, pair, sizeof pair);
}

void position_init(void)
{
    uint32_t found;
    bool used;

    page = generation = 0;
    known = false;
    for (uint32_t at = 0; at <= NOR_PAGE; at += NOR_PAGE) {
        if (get(at, &found, &used) && found > generation) {
            generation = found;
            page = at;
        }
    }
    next = NOR_PAGE;
    for (uint32_t at = NOR_UNIT; generation && at < NOR_PAGE; at += NOR_UNIT) {
        known |= get(page + at, &current, &used);
        if (used)
            next = at + NOR_UNIT;
    }
}

bool position_load(int32_t *position)
{
    if (known)
        *position = current;
    return known;
}

int position_store(int32_t position)
{
    if (next < NOR_PAGE) {
        if (put(page + next, position))
            goto failed;
        next += NOR_UNIT;
    } else {
        uint32_t other = page ^ NOR_PAGE;
        if (nor_erase(other) || put(other + NOR_UNIT, position) || put(other, generation + 1))
            goto failed;
        page = other;
        generation++;
        next = 2 * NOR_UNIT;
    }
    current = position;
    known = true;
    return 0;

failed:
    position_init();
    return -1;
}
