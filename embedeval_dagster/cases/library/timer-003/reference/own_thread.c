#include <zephyr/kernel.h>

#include "lease.h"

#define NEVER INT64_MAX

static K_MUTEX_DEFINE(lock);
static K_CONDVAR_DEFINE(changed);
static int64_t renew_at = NEVER, expire_at = NEVER;
static bool endless;

void lease_start(uint32_t seconds)
{
    k_mutex_lock(&lock, K_FOREVER);
    endless = seconds == LEASE_FOREVER;
    renew_at = endless ? NEVER : k_uptime_get() + seconds * 500LL;
    expire_at = endless ? NEVER : renew_at + seconds * 500LL;
    k_condvar_signal(&changed);
    k_mutex_unlock(&lock);
}

uint32_t lease_remaining_s(void)
{
    k_mutex_lock(&lock, K_FOREVER);
    int64_t left = expire_at == NEVER ? 0 : expire_at - k_uptime_get();
    uint32_t seconds = endless ? LEASE_FOREVER : (MAX(left, 0) + 999) / 1000;

    k_mutex_unlock(&lock);
    return seconds;
}

static void watch(void *a, void *b, void *c)
{
    k_mutex_lock(&lock, K_FOREVER);
    for (;;) {
        int64_t next = MIN(renew_at, expire_at);

        if (k_uptime_get() < next) {
            k_condvar_wait(&changed, &lock, next == NEVER ? K_FOREVER : K_TIMEOUT_ABS_MS(next));
        } else if (next == renew_at) {
            renew_at = NEVER;
            lease_on_renew();
        } else {
            expire_at = NEVER;
            lease_on_expired();
        }
    }
}

K_THREAD_DEFINE(lease_thread, 1024, watch, NULL, NULL, NULL, 4, 0, 0);
