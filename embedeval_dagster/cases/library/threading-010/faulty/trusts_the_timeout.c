#include <zephyr/kernel.h>

#include "axis.h"

static struct k_spinlock lock;
static struct k_sem *waiting[AXIS_COUNT - 1];

int axis_sync(uint32_t timeout_ms)
{
    struct k_sem go;
    int result = 0;

    k_sem_init(&go, 0, 1);
    k_spinlock_key_t key = k_spin_lock(&lock);

    if (waiting[0] && waiting[1]) {
        axis_latch();
        ARRAY_FOR_EACH(waiting, i) {
            k_sem_give(waiting[i]);
            waiting[i] = NULL;
        }
    } else {
        int place = waiting[0] ? 1 : 0;

        waiting[place] = &go;
        k_spin_unlock(&lock, key);
        bool late = k_sem_take(&go, K_MSEC(timeout_ms)) != 0;

        key = k_spin_lock(&lock);
        if (late) {
            waiting[place] = NULL;
            result = -ETIMEDOUT;
        }
    }
    k_spin_unlock(&lock, key);
    return result;
}
