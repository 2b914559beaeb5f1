#include <zephyr/kernel.h>

#include "packet_id.h"

static struct k_spinlock lock;
static uint64_t in_flight;
static unsigned int count, last;

int packet_id_take(void)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    int id = -EBUSY;

    if (count < PACKET_ID_WINDOW) {
        do {
            last = last % PACKET_ID_MAX + 1;
        } while (in_flight & BIT64(last));
        in_flight |= BIT64(last);
        count++;
        id = last;
    }
    k_spin_unlock(&lock, key);
    return id;
}

int packet_id_release(uint8_t id)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    int result = -ENOENT;

    if (id <= PACKET_ID_MAX && (in_flight & BIT64(id))) {
        in_flight &= ~BIT64(id);
        count--;
        result = 0;
    }
    k_spin_unlock(&lock, key);
    return result;
}
