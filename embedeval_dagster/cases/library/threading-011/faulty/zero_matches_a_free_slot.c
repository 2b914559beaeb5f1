#include <zephyr/kernel.h>

#include "packet_id.h"

static K_MUTEX_DEFINE(senders);
static atomic_t window[PACKET_ID_WINDOW];
static int last;

static atomic_t *find(int id)
{
    ARRAY_FOR_EACH_PTR(window, slot) {
        if (atomic_get(slot) == id)
            return slot;
    }
    return NULL;
}

int packet_id_take(void)
{
    int id = -EBUSY;

    k_mutex_lock(&senders, K_FOREVER);
    atomic_t *slot = find(0);

    if (slot) {
        do {
            last = last == PACKET_ID_MAX ? 1 : last + 1;
        } while (find(last));
        id = last;
        atomic_set(slot, id);
    }
    k_mutex_unlock(&senders);
    return id;
}

int packet_id_release(uint8_t id)
{
    atomic_t *slot = find(id);

    return slot && atomic_cas(slot, id, 0) ? 0 : -ENOENT;
}
