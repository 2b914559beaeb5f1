#pragma once

#include <stdint.h>

#include "driver/i2c_master.h"

typedef struct {
    int32_t millidegrees;
    int32_t millipercent;
} sht4x_reading_t;

esp_err_t sht4x_init(i2c_master_bus_handle_t bus);
esp_err_t sht4x_read(sht4x_reading_t *out);
