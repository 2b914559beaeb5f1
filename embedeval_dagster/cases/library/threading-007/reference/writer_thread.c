#include <zephyr/kernel.h>

#include "prefs.h"

struct flusher {
    struct flusher *next;
    struct k_sem answered;
    int result;
};

static K_SEM_DEFINE(look, 0, 1);
static struct k_spinlock lock;
static struct prefs current;
static struct flusher *flushers;
static bool dirty;
static int64_t oldest, latest;

void prefs_set(unsigned int index, uint32_t value)
{
    K_SPINLOCK(&lock) {
        current.value[index] = value;
        latest = k_uptime_get();
        if (!dirty)
            oldest = latest;
        dirty = true;
    }
    k_sem_give(&look);
}

int prefs_flush(void)
{
    struct flusher self;

    k_sem_init(&self.answered, 0, 1);
    K_SPINLOCK(&lock) {
        self.next = flushers;
        flushers = &self;
    }
    k_sem_give(&look);
    k_sem_take(&self.answered, K_FOREVER);
    return self.result;
}

static void writer(void *a, void *b, void *c)
{
    struct prefs stored = {0};
    int64_t retry_at = 0;
    int result = 0;

    for (;;) {
        k_spinlock_key_t key = k_spin_lock(&lock);
        int64_t left = (result ? retry_at : MIN(latest + 200, oldest + 990)) - k_uptime_get();
        bool owed = dirty || result;

        if (!flushers && (!owed || left > 0)) {
            k_spin_unlock(&lock, key);
            k_sem_take(&look, owed ? K_MSEC(left) : K_FOREVER);
            continue;
        }
        struct prefs copy = current;
        struct flusher *covered = flushers;

        flushers = NULL;
        dirty = false;
        k_spin_unlock(&lock, key);
        result = memcmp(&copy, &stored, sizeof(copy)) ? prefs_store_write(&copy) : 0;
        if (!result)
            stored = copy;
        retry_at = k_uptime_get() + 300;
        while (covered) {
            struct flusher *each = covered;

            covered = each->next;
            each->result = result;
            k_sem_give(&each->answered);
        }
    }
}

K_THREAD_DEFINE(prefs_thread, 1024, writer, NULL, NULL, NULL, 0, 0, 0);
