#include <zephyr/kernel.h>

#include "bus.h"

static struct slot {
    bus_listener_t listener;
    void *context;
    bool subscribed;
    int calls;
} slots[BUS_SLOTS];
/* One entry for each bus_publish() in progress. */
static k_tid_t publishers[12];
static struct k_spinlock lock;

static int find_publisher(k_tid_t thread)
{
    ARRAY_FOR_EACH(publishers, i) {
        if (publishers[i] == thread)
            return i;
    }
    return -1;
}

int bus_subscribe(bus_listener_t listener, void *context)
{
    int result = -ENOMEM;

    K_SPINLOCK(&lock) {
        ARRAY_FOR_EACH_PTR(slots, slot) {
            if (!slot->subscribed && !slot->calls) {
                *slot = (struct slot){listener, context, true, 0};
                result = 0;
                break;
            }
        }
    }
    return result;
}

int bus_unsubscribe(bus_listener_t listener, void *context)
{
    int result = -ENOENT;

    for (;;) {
        bool wait = false;

        K_SPINLOCK(&lock) {
            ARRAY_FOR_EACH_PTR(slots, slot) {
                if (slot->listener != listener || slot->context != context)
                    continue;
                if (slot->subscribed)
                    result = 0;
                slot->subscribed = false;
                wait |= slot->calls && find_publisher(k_current_get()) < 0;
            }
        }
        if (!wait)
            return result;
        k_msleep(1);
    }
}

void bus_publish(uint32_t event)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    int entry = find_publisher(NULL);

    publishers[entry] = k_current_get();
    ARRAY_FOR_EACH_PTR(slots, slot) {
        if (slot->subscribed) {
            slot->calls++;
            k_spin_unlock(&lock, key);
            slot->listener(event, slot->context);
            key = k_spin_lock(&lock);
            slot->calls--;
        }
    }
    publishers[entry] = NULL;
    k_spin_unlock(&lock, key);
}
