#include <string.h>
#include <zephyr/dfu/mcuboot.h>
#include <zephyr/storage/flash_map.h>

#include "download.h"

#define ROOM (FIXED_PARTITION_SIZE(slot1_partition) - 512)

static const struct flash_area *slot;
static uint8_t digest[32], block[128];
static uint32_t total, received, noted;

struct note {
    uint32_t size, pages;
    uint8_t digest[32];
};

static int note(uint32_t size, uint32_t pages)
{
    struct note item = {size, pages};

    memcpy(item.digest, digest, sizeof digest);
    return nvs_write(&app_fs, DOWNLOAD_NVS_ID, &item, sizeof item) < 0 ? -EIO : 0;
}

int download_begin(uint32_t size, const uint8_t sha256[32])
{
    total = received = 0;
    if (size == 0 || size > ROOM)
        return -EINVAL;
    if (!boot_is_img_confirmed())
        return -EBUSY;
    struct note item = {0};
    int error = nvs_read(&app_fs, DOWNLOAD_NVS_ID, &item, sizeof item);
    if (error < 0 && error != -ENOENT)
        return error;
    noted = item.size == size && !memcmp(item.digest, sha256, 32) ? item.pages : 0;
    memcpy(digest, sha256, sizeof digest);
    error = note(size, noted);
    if (!error)
        error = flash_area_open(FIXED_PARTITION_ID(slot1_partition), &slot);
    if (!error)
        error = flash_area_erase(slot, ROOM, 512);
    if (!error && !noted)
        error = flash_area_erase(slot, 0, ROUND_UP(size, 512));
    if (error)
        return error;
    total = size;
    received = noted * 512;
    return received;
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
    if (received / 512 > noted) {
        if (note(total, received / 512))
            return -EIO;
        noted = received / 512;
    }
    return 0;
}

int download_finish(void)
{
    struct flash_area_check check = {.match = digest, .clen = total, .rbuf = block, .rblen = sizeof block};

    if (!total || received != total)
        return -EINVAL;
    if (note(0, 0))
        return -EIO;
    noted = total;
    int error = flash_area_check_int_sha256(slot, &check);
    return error ? error : boot_request_upgrade(BOOT_UPGRADE_TEST);
}
