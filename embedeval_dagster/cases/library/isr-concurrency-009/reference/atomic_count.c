#include <zephyr/kernel.h>

#include "scan.h"

static struct scan_point points[SCAN_DEPTH];
static unsigned int write_at, read_at;
static atomic_t count;

int scan_push(const struct scan_point *point)
{
    unsigned int key = irq_lock();
    bool room = atomic_get(&count) < SCAN_DEPTH;

    if (room) {
        points[write_at] = *point;
        write_at = (write_at + 1) % SCAN_DEPTH;
        atomic_inc(&count);
    }
    irq_unlock(key);
    return room ? 0 : -EAGAIN;
}

bool scan_next(struct scan_point *point)
{
    if (!atomic_get(&count))
        return false;
    *point = points[read_at];
    read_at = (read_at + 1) % SCAN_DEPTH;
    atomic_dec(&count);
    return true;
}

void scan_drain(void)
{
    while (atomic_get(&count))
        k_busy_wait(10);
}
