#include <zephyr/kernel.h>

#include "axis.h"

static K_MUTEX_DEFINE(lock);
static K_CONDVAR_DEFINE(started);
static unsigned int present, segment;

int axis_sync(uint32_t timeout_ms)
{
    k_timepoint_t end = sys_timepoint_calc(K_MSEC(timeout_ms));
    int result = 0;

    k_mutex_lock(&lock, K_FOREVER);
    unsigned int mine = segment;

    if (++present == AXIS_COUNT) {
        axis_latch();
        present = 0;
        segment++;
        k_condvar_broadcast(&started);
    }
    while (segment == mine) {
        if (k_condvar_wait(&started, &lock, sys_timepoint_timeout(end)) && segment == mine) {
            result = -ETIMEDOUT;
            break;
        }
    }
    k_mutex_unlock(&lock);
    return result;
}
