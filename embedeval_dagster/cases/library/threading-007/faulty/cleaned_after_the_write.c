#include <zephyr/kernel.h>

#include "prefs.h"

static void save_in_background(struct k_work *work);

static K_WORK_DELAYABLE_DEFINE(saver, save_in_background);
static K_MUTEX_DEFINE(lock);
static K_CONDVAR_DEFINE(round_ended);
static struct prefs current, stored;
static bool dirty;
static uint32_t begun, ended;
static int outcome;
static int64_t due, latest_start;

static void schedule(void)
{
    if (dirty || outcome)
        k_work_reschedule(&saver, K_MSEC(MAX(due - k_uptime_get(), 1)));
}

void prefs_set(unsigned int index, uint32_t value)
{
    k_mutex_lock(&lock, K_FOREVER);
    int64_t now = k_uptime_get();

    current.value[index] = value;
    if (!dirty)
        latest_start = now + 990;
    dirty = true;
    if (!outcome || begun != ended)
        due = MIN(now + 200, latest_start);
    schedule();
    k_mutex_unlock(&lock);
}

static void save(void)
{
    struct prefs copy = current;
    int result = 0;

    begun++;
    if (memcmp(&copy, &stored, sizeof(copy))) {
        k_mutex_unlock(&lock);
        result = prefs_store_write(&copy);
        k_mutex_lock(&lock, K_FOREVER);
    }
    if (result)
        due = k_uptime_get() + 200;
    else
        stored = copy;
    dirty = false;
    outcome = result;
    ended++;
    schedule();
    k_condvar_broadcast(&round_ended);
}

int prefs_flush(void)
{
    k_mutex_lock(&lock, K_FOREVER);
    uint32_t needed = begun + 1;

    while ((int32_t)(ended - needed) < 0) {
        if (begun == ended)
            save();
        else
            k_condvar_wait(&round_ended, &lock, K_FOREVER);
    }
    int result = outcome;

    k_mutex_unlock(&lock);
    return result;
}

static void save_in_background(struct k_work *work)
{
    k_mutex_lock(&lock, K_FOREVER);
    if (begun == ended && (dirty || outcome)) {
        if (k_uptime_get() >= due)
            save();
        else
            schedule();
    }
    k_mutex_unlock(&lock);
}
