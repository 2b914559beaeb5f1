#include <string.h>
#include <zephyr/storage/flash_map.h>

#include "table.h"

#define SIZE FIXED_PARTITION_SIZE(table_partition)

static const uint64_t blank = UINT64_MAX;
static uint64_t before[64], after[64];

static int patch_page(const struct flash_area *area, off_t page, size_t at, const void *data, size_t n)
{
    int error = flash_area_read(area, page, before, sizeof before);
    bool erase = false;

    if (error)
        return error;
    memcpy(after, before, sizeof after);
    memcpy((uint8_t *)after + at, data, n);
    for (int i = 0; i < 64; i++)
        erase |= (after[i] & (before[i] ^ blank)) != 0;
    if (erase) {
        error = flash_area_erase(area, page, 512);
        return error ? error : flash_area_write(area, page, after, 512);
    }
    for (int i = 0; i < 64 && !error; i++)
        if (before[i] != after[i])
            error = flash_area_write(area, page + 8 * i, &after[i], 8);
    return error;
}

int table_patch(uint32_t offset, const void *data, size_t length)
{
    const struct flash_area *area;

    if (offset > SIZE || length > SIZE - offset)
        return -EINVAL;
    int error = flash_area_open(FIXED_PARTITION_ID(table_partition), &area);
    while (length && !error) {
        size_t at = offset % 512, n = MIN(length, 512 - at);

        error = patch_page(area, offset - at, at, data, n);
        data = (const uint8_t *)data + n;
        offset += n;
        length -= n;
    }
    return error;
}
