#include <zephyr/storage/flash_map.h>

#include "table.h"

int table_patch(uint32_t offset, const void *data, size_t length)
{
    static union {
        uint8_t bytes[512];
        uint64_t units[64];
    } page;
    const struct device *flash = FIXED_PARTITION_DEVICE(table_partition);
    const uint8_t *from = data;
    int error;

    if ((uint64_t)offset + length > 4096)
        return -EINVAL;
    while (length) {
        off_t base = FIXED_PARTITION_OFFSET(table_partition) + ROUND_DOWN(offset, 512);
        uint64_t used = 0, dirty = 0;

        if ((error = flash_read(flash, base, &page, 512)))
            return error;
        for (int i = 0; i < 64; i++)
            used |= (uint64_t)(page.units[i] != UINT64_MAX) << i;
        do {
            if (page.bytes[offset % 512] != *from)
                dirty |= BIT64(offset % 512 / 8);
            page.bytes[offset++ % 512] = *from++;
        } while (--length && offset % 512);
        if (used & dirty) {
            if ((error = flash_erase(flash, base, 512)))
                return error;
            dirty |= used;
        }
        for (int i = 0; i < 64; i++)
            if (dirty & BIT64(i) && (error = flash_write(flash, base + 8 * i, &page.units[i], 8)))
                return error;
    }
    return 0;
}
