#include <errno.h>
#include <zephyr/drivers/watchdog.h>
#include <zephyr/kernel.h>

#include "wipe.h"

static const struct device *const wdt = DEVICE_DT_GET(DT_NODELABEL(wdt0));
static int id;
/* Feeds that the current sector may still use. */
static atomic_t credit;

static void spend(struct k_timer *timer)
{
    if (atomic_dec(&credit) > 0)
        wdt_feed(wdt, id);
}

static K_TIMER_DEFINE(feeder, spend, NULL);

int factory_wipe(int *channel)
{
    struct wdt_timeout_cfg config = {.window = {0, 1000}, .flags = WDT_FLAG_RESET_SOC};

    id = device_is_ready(wdt) ? wdt_install_timeout(wdt, &config) : -ENODEV;
    int err = id < 0 ? id : wdt_setup(wdt, WDT_OPT_PAUSE_HALTED_BY_DBG);
    if (err)
        return err;

    k_timer_start(&feeder, K_MSEC(500), K_MSEC(500));
    for (unsigned sector = 0; sector < WIPE_SECTORS; sector++) {
        atomic_set(&credit, 7);
        flash_erase_begin(sector);
        while (flash_is_busy())
            k_msleep(60);
    }
    k_timer_stop(&feeder);
    *channel = id;
    return wdt_feed(wdt, id);
}
