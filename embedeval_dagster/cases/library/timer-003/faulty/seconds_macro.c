#include <zephyr/kernel.h>

#include "lease.h"

static void renew(struct k_work *work)
{
    lease_on_renew();
}

static void expire(struct k_work *work)
{
    lease_on_expired();
}

static K_WORK_DELAYABLE_DEFINE(renewal, renew);
static K_WORK_DELAYABLE_DEFINE(expiry, expire);
static struct k_spinlock lock;
static int64_t end_ms;
static bool endless;

void lease_start(uint32_t seconds)
{
    int64_t length_ms = (int64_t)seconds * 1000;

    K_SPINLOCK(&lock) {
        k_work_cancel_delayable(&renewal);
        k_work_cancel_delayable(&expiry);
        endless = seconds == LEASE_FOREVER;
        end_ms = k_uptime_get() + length_ms;
        if (!endless) {
            k_work_reschedule(&renewal, K_MSEC(length_ms / 2));
            k_work_reschedule(&expiry, K_SECONDS(seconds));
        }
    }
}

uint32_t lease_remaining_s(void)
{
    uint32_t seconds = LEASE_FOREVER;

    K_SPINLOCK(&lock) {
        int64_t left_ms = end_ms - k_uptime_get();

        if (!endless)
            seconds = left_ms > 0 ? DIV_ROUND_UP(left_ms, 1000) : 0;
    }
    return seconds;
}
