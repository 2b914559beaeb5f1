#include <zephyr/kernel.h>

#include "gas.h"

static K_MUTEX_DEFINE(lock);
static K_CONDVAR_DEFINE(finished);
static bool measuring, cached, outdated;
static uint32_t completed, value;
static int outcome;
static int64_t good_until;

static void measure(void)
{
    uint32_t fresh = 0;

    measuring = true;
    outdated = false;
    k_mutex_unlock(&lock);
    int result = gas_measure(&fresh);

    k_mutex_lock(&lock, K_FOREVER);
    outcome = result;
    value = fresh;
    cached = result == 0 && !outdated;
    good_until = k_uptime_get() + 1000;
    measuring = false;
    completed++;
    k_condvar_broadcast(&finished);
}

int gas_read(uint32_t *ppm)
{
    k_mutex_lock(&lock, K_FOREVER);
    if (!cached || k_uptime_get() >= good_until) {
        uint32_t wanted = completed + (measuring && outdated ? 2 : 1);

        while ((int32_t)(completed - wanted) < 0) {
            if (measuring)
                k_condvar_wait(&finished, &lock, K_FOREVER);
            else
                measure();
        }
    }
    int result = outcome;

    if (!result)
        *ppm = value;
    k_mutex_unlock(&lock);
    return result;
}

void gas_invalidate(void)
{
    k_mutex_lock(&lock, K_FOREVER);
    cached = false;
    outdated = true;
    k_mutex_unlock(&lock);
}
