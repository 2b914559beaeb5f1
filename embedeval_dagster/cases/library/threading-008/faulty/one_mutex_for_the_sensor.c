#include <zephyr/kernel.h>

#include "gas.h"

static K_MUTEX_DEFINE(sensor);
static struct k_spinlock lock;
static uint32_t begun, ended, value;
static bool outdated;
static int outcome;
static int64_t good_until;

int gas_read(uint32_t *ppm)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    uint32_t needed = begun != ended && !outdated ? begun : begun + 1;
    bool good = k_uptime_get() < good_until;

    if (good)
        *ppm = value;
    k_spin_unlock(&lock, key);
    if (good)
        return 0;
    k_mutex_lock(&sensor, K_FOREVER);
    if ((int32_t)(ended - needed) < 0) {
        K_SPINLOCK(&lock) {
            begun++;
            outdated = false;
        }
        outcome = gas_measure(&value);
        K_SPINLOCK(&lock) {
            ended++;
            good_until = outcome || outdated ? 0 : k_uptime_get() + 1000;
        }
    }
    int result = outcome;

    if (!result)
        *ppm = value;
    k_mutex_unlock(&sensor);
    return result;
}

void gas_invalidate(void)
{
    K_SPINLOCK(&lock) {
        outdated = true;
        good_until = 0;
    }
}
