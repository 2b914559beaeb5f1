#pragma once

#include <zephyr/fs/nvs.h>

#define PIN_NVS_ID 9

extern struct nvs_fs app_fs;
bool pin_matches(const char *guess);

int pin_try(const char *guess);
