#include <zephyr/kernel.h>

#include "history.h"

static uint8_t ring[256];
static uint8_t oldest;
static uint16_t used;
static struct k_spinlock lock;

static void forget_oldest(void)
{
    unsigned int cost = ring[oldest] + 1;

    oldest += cost;
    used -= cost;
}

int history_add(const uint8_t *record, size_t length)
{
    if (length < 1 || length > HISTORY_RECORD_MAX)
        return -EINVAL;
    k_spinlock_key_t key = k_spin_lock(&lock);

    while (used + length + 1 > sizeof(ring))
        forget_oldest();
    uint8_t at = oldest + used;

    ring[at] = length;
    for (size_t i = 0; i < length; i++)
        ring[++at] = record[i];
    used += length + 1;
    k_spin_unlock(&lock, key);
    return 0;
}

int history_take(uint8_t *out, size_t size)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    int result = !used ? -ENOENT : ring[oldest] > size ? -ENOSPC : ring[oldest];

    for (int i = 0; i < result; i++)
        out[i] = ring[(uint8_t)(oldest + 1 + i)];
    if (result > 0)
        forget_oldest();
    k_spin_unlock(&lock, key);
    return result;
}
