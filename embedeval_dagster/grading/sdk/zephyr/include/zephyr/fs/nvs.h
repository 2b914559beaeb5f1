#pragma once

#include <sys/types.h>
#include <zephyr/device.h>

struct nvs_fs {
    off_t offset;
    uint16_t sector_size;
    uint16_t sector_count;
    bool ready;
    const struct device *flash_device;
};

int nvs_mount(struct nvs_fs *fs);
int nvs_clear(struct nvs_fs *fs);
ssize_t nvs_write(struct nvs_fs *fs, uint16_t id, const void *data, size_t len);
int nvs_delete(struct nvs_fs *fs, uint16_t id);
ssize_t nvs_read(struct nvs_fs *fs, uint16_t id, void *data, size_t len);
ssize_t nvs_read_hist(struct nvs_fs *fs, uint16_t id, void *data, size_t len, uint16_t cnt);
ssize_t nvs_calc_free_space(struct nvs_fs *fs);
