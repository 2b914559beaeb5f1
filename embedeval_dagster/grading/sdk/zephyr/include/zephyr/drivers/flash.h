#pragma once

#include <sys/types.h>
#include <zephyr/device.h>

#define DT_N_flash0_EXISTS 1
Z_BOARD_DEVICE_DECLARE(flash0)

struct flash_parameters {
    const size_t write_block_size;
    uint8_t erase_value;
};

struct flash_pages_info {
    off_t start_offset;
    size_t size;
    uint32_t index;
};

int flash_read(const struct device *dev, off_t offset, void *data, size_t len);
int flash_write(const struct device *dev, off_t offset, const void *data, size_t len);
int flash_erase(const struct device *dev, off_t offset, size_t size);
int flash_flatten(const struct device *dev, off_t offset, size_t size);
size_t flash_get_write_block_size(const struct device *dev);
const struct flash_parameters *flash_get_parameters(const struct device *dev);
size_t flash_get_page_count(const struct device *dev);
int flash_get_page_info_by_offs(const struct device *dev, off_t offset, struct flash_pages_info *info);
int flash_get_page_info_by_idx(const struct device *dev, uint32_t index, struct flash_pages_info *info);
