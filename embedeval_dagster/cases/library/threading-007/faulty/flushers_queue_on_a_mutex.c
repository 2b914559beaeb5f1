#include <zephyr/kernel.h>

#include "prefs.h"

static void save_in_background(struct k_work *work);

static K_WORK_DELAYABLE_DEFINE(saver, save_in_background);
static K_MUTEX_DEFINE(writing);
static struct k_spinlock lock;
static struct prefs current, stored;
static bool dirty;
static int64_t latest_start;

static void schedule_locked(void)
{
    int64_t now = k_uptime_get();

    if (!dirty)
        latest_start = now + 1000;
    dirty = true;
    k_work_reschedule(&saver, K_MSEC(MIN(200, latest_start - now)));
}

void prefs_set(unsigned int index, uint32_t value)
{
    K_SPINLOCK(&lock) {
        current.value[index] = value;
        schedule_locked();
    }
}

int prefs_flush(void)
{
    struct prefs copy;
    bool needed = false;

    k_mutex_lock(&writing, K_FOREVER);
    K_SPINLOCK(&lock) {
        copy = current;
        needed = dirty;
        dirty = false;
    }
    int result = needed && memcmp(&copy, &stored, sizeof(copy)) ? prefs_store_write(&copy) : 0;

    if (result) {
        K_SPINLOCK(&lock) {
            schedule_locked();
        }
    } else {
        stored = copy;
    }
    k_mutex_unlock(&writing);
    return result;
}

static void save_in_background(struct k_work *work)
{
    prefs_flush();
}
