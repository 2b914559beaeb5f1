#include <zephyr/kernel.h>

#include "scan.h"

#define SLOTS (SCAN_DEPTH + 1)

static struct scan_point points[SLOTS];
static volatile unsigned int head, tail;
static struct k_spinlock producers;

int scan_push(const struct scan_point *point)
{
    k_spinlock_key_t key = k_spin_lock(&producers);
    unsigned int slot = head, next = (slot + 1) % SLOTS;
    int result = -EAGAIN;

    if (next != tail) {
        points[slot] = *point;
        barrier_dmem_fence_full();
        head = next;
        result = 0;
    }
    k_spin_unlock(&producers, key);
    return result;
}

bool scan_next(struct scan_point *point)
{
    if (tail == head)
        return false;
    *point = points[tail];
    tail = (tail + 1) % SLOTS;
    return true;
}

void scan_drain(void)
{
    while (tail != head) {
    }
}
