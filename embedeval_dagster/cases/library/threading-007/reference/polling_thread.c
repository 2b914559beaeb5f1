#include <zephyr/kernel.h>

#include "prefs.h"

static K_MUTEX_DEFINE(data_lock);
static K_SEM_DEFINE(store_free, 1, 1);
static struct prefs current;
static uint32_t version, attempted, saved;
static uint32_t oldest_ms, latest_ms;

void prefs_set(unsigned int index, uint32_t value)
{
    k_mutex_lock(&data_lock, K_FOREVER);
    current.value[index] = value;
    latest_ms = k_uptime_get_32();
    if (version++ == attempted)
        oldest_ms = latest_ms;
    k_mutex_unlock(&data_lock);
}

static int save(bool forced)
{
    int result = 0;

    k_sem_take(&store_free, K_FOREVER);
    k_mutex_lock(&data_lock, K_FOREVER);
    uint32_t now = k_uptime_get_32();

    if (version != saved && (forced || now - latest_ms >= 190 || now - oldest_ms >= 970)) {
        struct prefs copy = current;

        attempted = version;
        k_mutex_unlock(&data_lock);
        result = prefs_store_write(&copy);
        k_mutex_lock(&data_lock, K_FOREVER);
        if (result)
            oldest_ms = latest_ms = k_uptime_get_32();
        else
            saved = attempted;
    }
    k_mutex_unlock(&data_lock);
    k_sem_give(&store_free);
    return result;
}

int prefs_flush(void)
{
    return save(true);
}

static void watch(void *a, void *b, void *c)
{
    for (;;) {
        k_msleep(25);
        if (__atomic_load_n(&version, __ATOMIC_RELAXED) != saved)
            save(false);
    }
}

K_THREAD_DEFINE(prefs_thread, 1024, watch, NULL, NULL, NULL, 7, 0, 0);
