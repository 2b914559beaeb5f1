#include <zephyr/kernel.h>

#include "bus.h"

static struct slot {
    bus_listener_t listener;
    void *context;
    bool subscribed;
    int calls;
} slots[BUS_SLOTS];
/* One entry for each bus_publish() in progress. */
static struct publisher {
    k_tid_t thread;
    struct slot *inside, *awaited;
} publishers[12];
static struct k_spinlock lock;

static bool would_deadlock(struct slot *target)
{
    uint32_t needed = BIT(target - slots);

    for (int round = 0; round < BUS_SLOTS; round++) {
        ARRAY_FOR_EACH_PTR(publishers, each) {
            if (!each->inside || !(needed & BIT(each->inside - slots)))
                continue;
            if (each->thread == k_current_get())
                return true;
            if (each->awaited)
                needed |= BIT(each->awaited - slots);
        }
    }
    return false;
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
        struct slot *busy = NULL;

        K_SPINLOCK(&lock) {
            ARRAY_FOR_EACH_PTR(slots, slot) {
                if (slot->listener != listener || slot->context != context)
                    continue;
                if (slot->subscribed)
                    result = 0;
                slot->subscribed = false;
                if (slot->calls && would_deadlock(slot))
                    result = -EDEADLK;
                else if (slot->calls)
                    busy = slot;
            }
            ARRAY_FOR_EACH_PTR(publishers, each) {
                if (each->thread == k_current_get())
                    each->awaited = busy;
            }
        }
        if (!busy)
            return result;
        k_msleep(3);
    }
}

static void leave(struct slot *slot)
{
    slot->calls--;
    /* The slot may be reused before those who wait for it look again. */
    ARRAY_FOR_EACH_PTR(publishers, each) {
        if (each->awaited == slot && !slot->calls)
            each->awaited = NULL;
    }
}

void bus_publish(uint32_t event)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    struct publisher *self = publishers;

    while (self->thread)
        self++;
    self->thread = k_current_get();
    ARRAY_FOR_EACH_PTR(slots, slot) {
        if (slot->subscribed) {
            slot->calls++;
            self->inside = slot;
            k_spin_unlock(&lock, key);
            slot->listener(event, slot->context);
            key = k_spin_lock(&lock);
            leave(slot);
        }
    }
    *self = (struct publisher){0};
    k_spin_unlock(&lock, key);
}
