#pragma once

#include <stddef.h>
#include <stdint.h>
#include <zephyr/fs/nvs.h>

#define DOWNLOAD_NVS_ID 3

extern struct nvs_fs app_fs;

int download_begin(uint32_t size, const uint8_t sha256[32]);
int download_chunk(uint32_t offset, const uint8_t *data, size_t length);
int download_finish(void);
