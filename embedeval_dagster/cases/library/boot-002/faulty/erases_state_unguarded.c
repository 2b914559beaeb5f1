#include <stdbool.h>

#include "swap.h"

static const uint8_t mark[NOR_UNIT] = "exchange-slots!";
static uint8_t page[NOR_PAGE];

static bool blank(uint32_t offset)
{
    nor_read(offset, page, NOR_UNIT);
    for (unsigned i = 0; i < NOR_UNIT; i++)
        if (page[i] != 0xff)
            return false;
    return true;
}

static void exchange(void)
{
    for (uint32_t step = 0; step < 3 * SLOT_PAGES; step++) {
        uint32_t at = step / 3 * NOR_PAGE, entry = STATE_PAGE + (step + 1) * NOR_UNIT;
        uint32_t ring[] = {SCRATCH_PAGE, PRIMARY_SLOT + at, SECONDARY_SLOT + at, SCRATCH_PAGE};
        if (!blank(entry))
            continue;
        nor_read(ring[step % 3 + 1], page, NOR_PAGE);
        nor_erase(ring[step % 3]);
        nor_program(ring[step % 3], page, NOR_PAGE);
        nor_program(entry, mark, NOR_UNIT);
    }
}

void swap_request(void)
{
    nor_program(STATE_PAGE, mark, NOR_UNIT);
}

void swap_run(void)
{
    if (blank(STATE_PAGE))
        return;
    exchange();
    nor_erase(STATE_PAGE);
}
