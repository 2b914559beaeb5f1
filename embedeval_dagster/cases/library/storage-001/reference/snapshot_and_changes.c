#include "position.h"

#define WORDS (NOR_PAGE / 4)
#define FIRST_CHANGE (VALVES + 1)
#define GENERATION 0x1fffffu
#define KNOWN(valve) (0x200000u << (valve))

/* A page starts with all positions and a tag. Pairs of a position and a tag follow. */
static uint32_t flash[2][WORDS], state[VALVES + 1];
static unsigned active;

static uint32_t sealed(const uint32_t *words, unsigned count)
{
    uint32_t tag = words[count] & 0xffffff, zeros = __builtin_popcount(~tag);
    for (unsigned i = 0; i < count; i++)
        zeros += __builtin_popcount(~words[i]);
    return zeros << 24 | tag;
}

static unsigned words_used(unsigned page)
{
    unsigned used = WORDS;
    while (used && (flash[page][used - 1] & flash[page][used - 2]) == UINT32_MAX)
        used -= 2;
    return used;
}

static uint32_t generation(unsigned page)
{
    uint32_t tag = flash[page][VALVES];
    return tag == sealed(flash[page], VALVES) ? tag & GENERATION : 0;
}

void position_init(void)
{
    nor_read(0, flash, sizeof flash);
    active = generation(1) > generation(0);
    state[VALVES] = 0;
    if (!generation(active))
        return;
    for (unsigned i = 0; i <= VALVES; i++)
        state[i] = flash[active][i];
    for (const uint32_t *pair = flash[active] + FIRST_CHANGE; pair < flash[active] + WORDS; pair += 2) {
        if (pair[1] == sealed(pair, 1)) {
            state[pair[1] & 3] = pair[0];
            state[VALVES] |= KNOWN(pair[1] & 3);
        }
    }
}

bool position_load(unsigned valve, int32_t *position)
{
    if (!(state[VALVES] & KNOWN(valve)))
        return false;
    *position = state[valve];
    return true;
}

int position_store(unsigned valve, int32_t position)
{
    int result = -1;
    if (generation(active) && words_used(active) < WORDS) {
        uint32_t pair[2] = {position, valve};
        pair[1] = sealed(pair, 1);
        result = nor_program(active * NOR_PAGE + 4 * words_used(active), pair, sizeof pair);
    } else if (!words_used(!active)) {
        state[valve] = position;
        state[VALVES] = (state[VALVES] | KNOWN(valve)) + 1;
        state[VALVES] = sealed(state, VALVES);
        result = nor_program(!active * NOR_PAGE, state, sizeof state);
    }
    position_init();
    return result;
}

int position_tidy(void)
{
    int result = words_used(!active) ? nor_erase(!active * NOR_PAGE) : 0;
    position_init();
    return result;
}
