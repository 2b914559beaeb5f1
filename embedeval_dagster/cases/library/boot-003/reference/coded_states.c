#include <zephyr/kernel.h>

#include "boot_guard.h"

static const uint64_t codes[] = {0x7A41C3E95D1208B6, 0x19F6B2047CE8A35D, 0xC58D6E31F09B4A72};
static __noinit volatile uint64_t state;

static void forget(struct k_work *work)
{
    state = 0;
}
static K_WORK_DELAYABLE_DEFINE(settled, forget);

void boot_guard_clear(void)
{
    forget(NULL);
}

bool boot_guard_enter(void)
{
    if (state == codes[2])
        return true;
    state = codes[state == codes[1] ? 2 : state == codes[0]];
    k_work_schedule(&settled, K_SECONDS(30));
    return false;
}
