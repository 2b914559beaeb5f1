#include <string.h>
#include <zephyr/storage/flash_map.h>
#include <zephyr/sys/byteorder.h>
#include <zephyr/sys/crc.h>

#include "delta.h"

int delta_apply(const uint8_t *patch, size_t length)
{
    static uint8_t block[256];
    const struct flash_area *old, *new;
    uint32_t done = 0, crc = 0;
    int error;

    if (length < 8)
        return -EBADMSG;
    uint32_t size = sys_get_le32(patch);
    if (size == 0 || size > DELTA_MAX_IMAGE)
        return -EBADMSG;
    if ((error = flash_area_open(FIXED_PARTITION_ID(slot0_partition), &old)) ||
        (error = flash_area_open(FIXED_PARTITION_ID(slot1_partition), &new)) ||
        (error = flash_area_erase(new, 0, ROUND_UP(size, 512))))
        return error;
    for (size_t at = 8; at < length;) {
        uint8_t op = patch[at];
        size_t head = op == 1 ? 9 : 5;

        if ((op != 1 && op != 2) || length - at < head)
            return -EBADMSG;
        uint32_t left = sys_get_le32(patch + at + head - 4);
        uint32_t from = op == 1 ? sys_get_le32(patch + at + 1) : at + head;
        uint32_t limit = op == 1 ? old->fa_size : length;
        if (left > size - done || from > limit || left > limit - from)
            return -EBADMSG;
        at += head + (op == 2 ? left : 0);
        while (left) {
            uint32_t used = done % sizeof block, n = MIN(left, sizeof block - used);

            if (op == 2)
                memcpy(block + used, patch + from, n);
            else if ((error = flash_area_read(old, from, block + used, n)))
                return error;
            crc = crc32_ieee_update(crc, block + used, n);
            if ((used + n == sizeof block || done + n == size) &&
                (error = flash_area_write(new, done - used, block, ROUND_UP(used + n, 8))))
                return error;
            done += n;
            from += n;
            left -= n;
        }
    }
    return done == size && crc == sys_get_le32(patch + 4) ? (int)size : -EBADMSG;
}
