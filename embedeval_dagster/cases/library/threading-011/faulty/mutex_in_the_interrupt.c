#include <zephyr/kernel.h>

#include "packet_id.h"

static K_MUTEX_DEFINE(lock);
static uint64_t in_flight;
static unsigned int count, last;

int packet_id_take(void)
{
    k_mutex_lock(&lock, K_FOREVER);
    int id = -EBUSY;

    if (count < PACKET_ID_WINDOW) {
        do {
            last = last % PACKET_ID_MAX + 1;
        } while (in_flight & BIT64(last));
        in_flight |= BIT64(last);
        count++;
        id = last;
    }
    k_mutex_unlock(&lock);
    return id;
}

int packet_id_release(uint8_t id)
{
    k_mutex_lock(&lock, K_FOREVER);
    int result = -ENOENT;

    if (id <= PACKET_ID_MAX && (in_flight & BIT64(id))) {
        in_flight &= ~BIT64(id);
        count--;
        result = 0;
    }
    k_mutex_unlock(&lock);
    return result;
}
