#pragma once

#include <zephyr/drivers/flash.h>

/* Each partition's id, offset and size. */
#define Z_PARTITION_slot0_partition(pick) pick(1, 0x0000, 0x2000)
#define Z_PARTITION_slot1_partition(pick) pick(2, 0x2000, 0x2000)
#define Z_PARTITION_storage_partition(pick) pick(3, 0x4000, 0x400)
#define Z_PARTITION_table_partition(pick) pick(4, 0x4400, 0x1000)
#define Z_PARTITION(label, pick) Z_PARTITION_##label(pick)
#define Z_PICK_ID(id, offset, size) id
#define Z_PICK_OFFSET(id, offset, size) offset
#define Z_PICK_SIZE(id, offset, size) size
#define Z_PICK_EXISTS(id, offset, size) 1

#define FIXED_PARTITION_ID(label) Z_PARTITION(label, Z_PICK_ID)
#define FIXED_PARTITION_OFFSET(label) Z_PARTITION(label, Z_PICK_OFFSET)
#define FIXED_PARTITION_SIZE(label) Z_PARTITION(label, Z_PICK_SIZE)
#define FIXED_PARTITION_EXISTS(label) Z_PARTITION(label, Z_PICK_EXISTS)
#define FIXED_PARTITION_DEVICE(label) DEVICE_GET(DT_N_flash0)

struct flash_area {
    uint8_t fa_id;
    uint16_t pad16;
    off_t fa_off;
    size_t fa_size;
    const struct device *fa_dev;
};

struct flash_sector {
    off_t fs_off;
    size_t fs_size;
};

struct flash_area_check {
    const uint8_t *match;
    size_t clen;
    size_t off;
    uint8_t *rbuf;
    size_t rblen;
};

int flash_area_open(uint8_t id, const struct flash_area **fa);
void flash_area_close(const struct flash_area *fa);
int flash_area_read(const struct flash_area *fa, off_t off, void *dst, size_t len);
int flash_area_write(const struct flash_area *fa, off_t off, const void *src, size_t len);
int flash_area_erase(const struct flash_area *fa, off_t off, size_t len);
int flash_area_flatten(const struct flash_area *fa, off_t off, size_t len);
uint32_t flash_area_align(const struct flash_area *fa);
uint8_t flash_area_erased_val(const struct flash_area *fa);
int flash_area_get_sectors(int id, uint32_t *count, struct flash_sector *sectors);
int flash_area_check_int_sha256(const struct flash_area *fa, const struct flash_area_check *fac);
static inline const struct device *flash_area_get_device(const struct flash_area *fa) { return fa->fa_dev; }
static inline bool flash_area_device_is_ready(const struct flash_area *fa) { return fa && device_is_ready(fa->fa_dev); }
