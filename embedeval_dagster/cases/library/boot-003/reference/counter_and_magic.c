#include <zephyr/kernel.h>

#include "boot_guard.h"

#define MAGIC 0xB007C0DEu

static __noinit volatile uint32_t magic;
static __noinit volatile uint32_t failures;

void boot_guard_clear(void)
{
    failures = 0;
    magic = MAGIC;
}

static void survived(struct k_timer *timer)
{
    boot_guard_clear();
}
static K_TIMER_DEFINE(stable, survived, NULL);

bool boot_guard_enter(void)
{
    if (magic != MAGIC)
        boot_guard_clear();
    if (failures >= 3)
        return true;
    failures++;
    k_timer_start(&stable, K_SECONDS(30), K_NO_WAIT);
    return false;
}
