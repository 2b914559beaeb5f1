#include <zephyr/kernel.h>

#include "alarm.h"

#define ROOM 8

/* One word, so that a place is taken together with the gap before it. */
union state {
    atomic_val_t word;
    struct {
        uint32_t head : 3, used : 4, dropped : 25;
    };
};

static atomic_t shared;
static struct entry {
    atomic_t ready;
    uint32_t dropped_before;
    uint16_t code;
} ring[ROOM];

void alarm_raise(uint16_t code)
{
    /* This only keeps a thread from being preempted with its entry half written. */
    unsigned int key = irq_lock();
    union state old, new;

    do {
        new.word = old.word = atomic_get(&shared);
        if (old.used == ROOM) {
            new.dropped++;
        } else {
            new.head++;
            new.used++;
            new.dropped = 0;
        }
    } while (!atomic_cas(&shared, old.word, new.word));
    if (old.used < ROOM) {
        ring[old.head].dropped_before = old.dropped;
        ring[old.head].code = code;
        atomic_set(&ring[old.head].ready, 1);
    }
    irq_unlock(key);
}

static void send_gap(uint32_t dropped)
{
    while (dropped && uplink_send_gap(dropped))
        k_msleep(100);
}

static void sender(void *a, void *b, void *c)
{
    for (unsigned int tail = 0;;) {
        struct entry *entry = &ring[tail];
        union state old = {.word = atomic_get(&shared)}, new = old;

        if (atomic_clear(&entry->ready)) {
            send_gap(entry->dropped_before);
            while (uplink_send_alarm(entry->code))
                k_msleep(100);
            tail = (tail + 1) % ROOM;
            atomic_sub(&shared, (union state){.used = 1}.word);
        } else if (!old.used && old.dropped) {
            new.dropped = 0;
            if (atomic_cas(&shared, old.word, new.word))
                send_gap(old.dropped);
        } else {
            k_msleep(15);
        }
    }
}

K_THREAD_DEFINE(alarm_thread, 1024, sender, NULL, NULL, NULL, 5, 0, 0);
