#pragma once

#include <zephyr/storage/flash_map.h>

struct flash_img_context {
    uint8_t buf[CONFIG_IMG_BLOCK_BUF_SIZE];
    const struct flash_area *flash_area;
};

struct flash_img_check {
    const uint8_t *match;
    size_t clen;
};

int flash_img_init(struct flash_img_context *ctx);
int flash_img_init_id(struct flash_img_context *ctx, uint8_t area_id);
int flash_img_buffered_write(struct flash_img_context *ctx, const uint8_t *data, size_t len, bool flush);
size_t flash_img_bytes_written(struct flash_img_context *ctx);
int flash_img_check(struct flash_img_context *ctx, const struct flash_img_check *fic, uint8_t area_id);
uint8_t flash_img_get_upload_slot(void);
