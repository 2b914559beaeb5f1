#include <errno.h>
#include <zephyr/drivers/watchdog.h>
#include <zephyr/kernel.h>

#include "guard.h"

#define STALL_MS 2000

static const struct device *const wdt = DEVICE_DT_GET(DT_NODELABEL(wdt0));
static struct k_spinlock lock;
static unsigned unfinished;
static int64_t waiting_since;
static int channel;

static void supervise(struct k_timer *timer)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    bool stalled = unfinished && k_uptime_get() - waiting_since >= STALL_MS;

    k_spin_unlock(&lock, key);
    if (stalled)
        k_timer_stop(timer);
    else
        wdt_feed(wdt, channel);
}

static K_TIMER_DEFINE(supervisor, supervise, NULL);

int guard_start(void)
{
    const struct wdt_timeout_cfg config = {.window.max = 500, .flags = WDT_FLAG_RESET_SOC};

    if (!device_is_ready(wdt))
        return -ENODEV;
    channel = wdt_install_timeout(wdt, &config);
    if (channel < 0)
        return channel;

    int err = wdt_setup(wdt, WDT_OPT_PAUSE_HALTED_BY_DBG);
    if (!err)
        k_timer_start(&supervisor, K_MSEC(250), K_MSEC(250));
    return err;
}

void guard_job_added(void)
{
    k_spinlock_key_t key = k_spin_lock(&lock);

    unfinished++;
    waiting_since = k_uptime_get();
    k_spin_unlock(&lock, key);
}

void guard_job_done(void)
{
    k_spinlock_key_t key = k_spin_lock(&lock);

    unfinished--;
    waiting_since = k_uptime_get();
    k_spin_unlock(&lock, key);
}
