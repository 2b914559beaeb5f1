#pragma once

#include <zephyr/fs/nvs.h>

#define CALIBRATION_ID 1
#define NAME_ID 2

struct calibration_v1 {
    int16_t offset_mv;
    uint16_t gain;
    char name[12];
};

struct calibration {
    int32_t offset_uv;
    uint32_t gain;
};

extern struct nvs_fs app_fs;

int calibration_load(struct calibration *out);
