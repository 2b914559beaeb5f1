#pragma once

#include "esp_err.h"

#define FAN_GPIO 6

esp_err_t fan_init(void);
esp_err_t fan_set(unsigned percent);
