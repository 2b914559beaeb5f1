#include "swap.h"

/* The request describes every page, so the pages themselves show how far the exchange has come. */
struct request {
    uint64_t primary[SLOT_PAGES], secondary[SLOT_PAGES];
    uint64_t reserved, seal;
};

static uint32_t page[NOR_PAGE / 4];

static uint64_t digest(uint32_t offset, size_t size)
{
    uint32_t low = 1, high = 2;
    nor_read(offset, page, size);
    for (size_t i = 0; i < size / 4; i++) {
        low = (low ^ page[i]) * 0x9e3779b1u;
        low ^= low >> 15;
        high = high * 0x85ebca6bu + low;
    }
    return (uint64_t)high << 32 | low;
}

static void copy(uint32_t to, uint32_t from)
{
    nor_read(from, page, NOR_PAGE);
    nor_erase(to);
    nor_program(to, page, NOR_PAGE);
}

void swap_request(void)
{
    struct request request = {0};
    for (unsigned i = 0; i < SLOT_PAGES; i++) {
        request.primary[i] = digest(PRIMARY_SLOT + i * NOR_PAGE, NOR_PAGE);
        request.secondary[i] = digest(SECONDARY_SLOT + i * NOR_PAGE, NOR_PAGE);
    }
    size_t sealed = sizeof request - NOR_UNIT;
    nor_erase(STATE_PAGE);
    nor_program(STATE_PAGE, &request, sealed);
    request.seal = digest(STATE_PAGE, sealed);
    nor_program(STATE_PAGE + sealed, &request.reserved, NOR_UNIT);
}

void swap_run(void)
{
    struct request request;
    nor_read(STATE_PAGE, &request, sizeof request);
    if (request.seal != digest(STATE_PAGE, sizeof request - NOR_UNIT))
        return;

    for (unsigned i = 0; i < SLOT_PAGES; i++) {
        uint32_t primary = PRIMARY_SLOT + i * NOR_PAGE, secondary = SECONDARY_SLOT + i * NOR_PAGE;
        uint64_t found = digest(primary, NOR_PAGE);
        if (found != request.secondary[i]) {
            copy(SCRATCH_PAGE, primary);
            copy(primary, secondary);
        }
        if (digest(secondary, NOR_PAGE) != request.primary[i])
            copy(secondary, SCRATCH_PAGE);
    }
    nor_erase(STATE_PAGE);
}
