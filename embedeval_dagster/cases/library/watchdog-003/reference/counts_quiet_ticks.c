#include <errno.h>
#include <zephyr/drivers/watchdog.h>
#include <zephyr/kernel.h>

#include "guard.h"

#define WDT DEVICE_DT_GET(DT_NODELABEL(wdt0))
#define TICK_MS 200

static atomic_t added, done;
static struct k_timer ticker;
static int channel;

static void tick(struct k_timer *timer)
{
    static atomic_val_t seen;
    static unsigned quiet_ticks;
    atomic_val_t now_done = atomic_get(&done);

    quiet_ticks = now_done == seen && now_done != atomic_get(&added) ? quiet_ticks + 1 : 0;
    seen = now_done;
    if (quiet_ticks <= 2000 / TICK_MS)
        wdt_feed(WDT, channel);
}

int guard_start(void)
{
    struct wdt_timeout_cfg config = {.window = {0, 400}, .flags = WDT_FLAG_RESET_SOC};

    channel = device_is_ready(WDT) ? wdt_install_timeout(WDT, &config) : -ENODEV;
    if (channel < 0)
        return channel;
    k_timer_init(&ticker, tick, NULL);
    k_timer_start(&ticker, K_MSEC(TICK_MS), K_MSEC(TICK_MS));
    return wdt_setup(WDT, 0);
}

void guard_job_added(void)
{
    atomic_inc(&added);
}

void guard_job_done(void)
{
    atomic_inc(&done);
}
