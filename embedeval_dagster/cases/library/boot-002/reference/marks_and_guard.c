#include <stdbool.h>
#include <string.h>

#include "swap.h"

static const uint8_t mark[NOR_UNIT] = "exchange-slots!";
/* While the scratch page starts with this, whatever is left in the state page means nothing. */
static const uint32_t guard[4] = {0x9d3c51e7, 0x04b8a26f, 0x7ac1e093, 0x5612df48};
static uint8_t page[NOR_PAGE];

static bool blank(uint32_t offset)
{
    nor_read(offset, page, NOR_UNIT);
    for (unsigned i = 0; i < NOR_UNIT; i++)
        if (page[i] != 0xff)
            return false;
    return true;
}

static bool guarded(void)
{
    nor_read(SCRATCH_PAGE, page, NOR_UNIT);
    return memcmp(page, guard, NOR_UNIT) == 0;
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
    if (!guarded()) {
        if (blank(STATE_PAGE))
            return;
        exchange();
        nor_erase(SCRATCH_PAGE);
        nor_program(SCRATCH_PAGE, guard, NOR_UNIT);
    }
    nor_erase(STATE_PAGE);
    nor_erase(SCRATCH_PAGE);
}
