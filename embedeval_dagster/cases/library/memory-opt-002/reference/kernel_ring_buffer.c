#include <zephyr/kernel.h>
#include <zephyr/sys/ring_buffer.h>

#include "history.h"

RING_BUF_DECLARE(history, 256);

int history_add(const uint8_t *record, size_t length)
{
    uint8_t header;

    if (!IN_RANGE(length, 1, HISTORY_RECORD_MAX))
        return -EINVAL;
    unsigned int key = irq_lock();

    while (ring_buf_space_get(&history) <= length) {
        ring_buf_get(&history, &header, 1);
        ring_buf_get(&history, NULL, header);
    }
    header = length;
    ring_buf_put(&history, &header, 1);
    ring_buf_put(&history, record, length);
    irq_unlock(key);
    return 0;
}

int history_take(uint8_t *out, size_t size)
{
    unsigned int key = irq_lock();
    uint8_t header;
    int result = -ENOENT;

    if (ring_buf_peek(&history, &header, 1)) {
        result = -ENOSPC;
        if (header <= size) {
            ring_buf_get(&history, NULL, 1);
            result = ring_buf_get(&history, out, header);
        }
    }
    irq_unlock(key);
    return result;
}
