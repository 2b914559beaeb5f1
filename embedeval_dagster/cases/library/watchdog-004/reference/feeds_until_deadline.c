#include <errno.h>
#include <zephyr/drivers/watchdog.h>
#include <zephyr/kernel.h>

#include "wipe.h"

#define LONGEST_ERASE_MS 3000

int factory_wipe(int *channel)
{
    const struct device *wdt = DEVICE_DT_GET(DT_NODELABEL(wdt0));
    const struct wdt_timeout_cfg config = {.window.max = 1000, .flags = WDT_FLAG_RESET_SOC};

    if (!device_is_ready(wdt))
        return -ENODEV;
    *channel = wdt_install_timeout(wdt, &config);
    if (*channel < 0)
        return *channel;
    int err = wdt_setup(wdt, 0);
    if (err)
        return err;

    for (unsigned sector = 0; sector < WIPE_SECTORS; sector++) {
        int64_t deadline = k_uptime_get() + LONGEST_ERASE_MS;

        flash_erase_begin(sector);
        do {
            k_msleep(50);
            if (k_uptime_get() <= deadline)
                wdt_feed(wdt, *channel);
        } while (flash_is_busy());
    }
    return 0;
}
