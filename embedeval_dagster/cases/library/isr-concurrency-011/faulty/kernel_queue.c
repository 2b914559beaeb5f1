#include <zephyr/kernel.h>

#include "alarm.h"

struct entry {
    uint32_t dropped_before;
    uint16_t code;
};

K_MSGQ_DEFINE(entries, sizeof(struct entry), 8, 4);
static K_SEM_DEFINE(raised, 0, 1);
static struct k_spinlock lock;
static uint32_t dropped;

void alarm_raise(uint16_t code)
{
    K_SPINLOCK(&lock) {
        struct entry entry = {dropped, code};

        dropped = k_msgq_put(&entries, &entry, K_NO_WAIT) ? dropped + 1 : 0;
    }
    k_sem_give(&raised);
}

static void sender(void *a, void *b, void *c)
{
    for (;;) {
        struct entry entry;
        bool has_alarm = false;

        K_SPINLOCK(&lock) {
            has_alarm = k_msgq_get(&entries, &entry, K_NO_WAIT) == 0;
            if (!has_alarm) {
                entry.dropped_before = dropped;
                dropped = 0;
            }
        }
        while (entry.dropped_before && uplink_send_gap(entry.dropped_before))
            k_msleep(100);
        while (has_alarm && uplink_send_alarm(entry.code))
            k_msleep(100);
        if (!has_alarm)
            k_sem_take(&raised, K_FOREVER);
    }
}

K_THREAD_DEFINE(alarm_thread, 1024, sender, NULL, NULL, NULL, 5, 0, 0);
