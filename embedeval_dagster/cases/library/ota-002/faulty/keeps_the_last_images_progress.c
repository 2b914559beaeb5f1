#include <psa/crypto.h>
#include <string.h>
#include <zephyr/dfu/mcuboot.h>
#include <zephyr/storage/flash_map.h>

#include "download.h"

static const struct flash_area *slot;
static struct progress {
    uint8_t digest[32];
    uint32_t size, done;
} now;
static uint8_t page[512];
static uint32_t total, next;

int download_begin(uint32_t size, const uint8_t sha256[32])
{
    total = next = 0;
    if (!size || size > 7680 || mcuboot_swap_type() == BOOT_SWAP_TYPE_REVERT)
        return -EPERM;
    if (flash_area_open(FIXED_PARTITION_ID(slot1_partition), &slot) || flash_area_erase(slot, 7680, 512))
        return -EIO;
    ssize_t found = nvs_read(&app_fs, DOWNLOAD_NVS_ID, &now, sizeof now);
    if (found < 0 && found != -ENOENT)
        return -EIO;
    if (found != sizeof now || now.size != size || memcmp(now.digest, sha256, 32)) {
        now = (struct progress){.size = size};
        memcpy(now.digest, sha256, 32);
    }
    total = size;
    next = now.done;
    return next;
}

int download_chunk(uint32_t offset, const uint8_t *data, size_t length)
{
    if (offset > next || (uint64_t)offset + length > total)
        return -ERANGE;
    for (; next < offset + length; next++) {
        off_t base = ROUND_DOWN(next, 512);

        page[next - base] = data[next - offset];
        if (next - base < 511 && next + 1 < total)
            continue;
        now.done = next + 1;
        if (flash_area_erase(slot, base, 512) || flash_area_write(slot, base, page, 512) ||
            nvs_write(&app_fs, DOWNLOAD_NVS_ID, &now, sizeof now) < 0)
            return -EIO;
    }
    return 0;
}

int download_finish(void)
{
    psa_hash_operation_t hash = PSA_HASH_OPERATION_INIT;

    /* The record is of no use if the image is bad, and untrue once MCUboot has swapped. */
    bool bad = !total || next < total || nvs_delete(&app_fs, DOWNLOAD_NVS_ID) || psa_hash_setup(&hash, PSA_ALG_SHA_256);

    for (uint32_t at = 0; at < total && !bad; at += 512)
        bad = flash_area_read(slot, at, page, 512) || psa_hash_update(&hash, page, MIN(512, total - at));
    bad = bad || psa_hash_verify(&hash, now.digest, 32);
    psa_hash_abort(&hash);
    return bad ? -EBADMSG : boot_request_upgrade(BOOT_UPGRADE_TEST);
}
