#include <string.h>
#include <zephyr/dfu/mcuboot.h>
#include <zephyr/storage/flash_map.h>

#include "download.h"

#define ROOM (FIXED_PARTITION_SIZE(slot1_partition) - 512)

static const struct flash_area *slot;
static uint8_t digest[32], block[128];
static uint32_t total, received;

int download_begin(uint32_t size, const uint8_t sha256[32])
{
    total = received = 0;
    if (size == 0 || size > ROOM)
        return -EINVAL;
    if (!boot_is_img_confirmed())
        return -EBUSY;
    int error = flash_area_open(FIXED_PARTITION_ID(slot1_partition), &slot);
    if (!error)
        error = flash_area_erase(slot, ROOM, 512);
    if (!error)
        error = flash_area_erase(slot, 0, ROUND_UP(size, 512));
    if (error)
        return error;
    memcpy(digest, sha256, sizeof digest);
    total = size;
    return 0;
}

int download_chunk(uint32_t offset, const uint8_t *data, size_t length)
{
    if (!total || offset > received || length > total - offset)
        return -EINVAL;
    while (received < offset + length) {
        uint32_t at = received % sizeof block;
        uint32_t n = MIN(offset + length - received, sizeof block - at);

        memcpy(block + at, data + (received - offset), n);
        if (at + n == sizeof block || received + n == total) {
            int error = flash_area_write(slot, received - at, block, ROUND_UP(at + n, 8));
            if (error)
                return error;
        }
        received += n;
    }
    return 0;
}

int download_finish(void)
{
    struct flash_area_check check = {.match = digest, .clen = total, .rbuf = block, .rblen = sizeof block};

    if (!total || received != total)
        return -EINVAL;
    int error = flash_area_check_int_sha256(slot, &check);
    return error ? error : boot_request_upgrade(BOOT_UPGRADE_TEST);
}
