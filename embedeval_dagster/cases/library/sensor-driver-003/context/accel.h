#pragma once

#include <zephyr/drivers/i2c.h>

/* From the devicetree. The bus is ready. */
extern const struct i2c_dt_spec accel_bus;

struct accel_sample {
    int16_t x, y, z;
};

int accel_read(struct accel_sample *samples, size_t capacity);
