#pragma once

#include <zephyr/drivers/i2c.h>

/* From the devicetree. The bus is ready. */
extern const struct i2c_dt_spec pmic_bus;

int pmic_read(uint8_t page, uint8_t reg, uint8_t *value);
int pmic_update(uint8_t page, uint8_t reg, uint8_t mask, uint8_t value);
