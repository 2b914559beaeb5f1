#pragma once

#include <zephyr/drivers/gpio.h>
#include <zephyr/drivers/i2c.h>
#include <zephyr/pm/device.h>

#define AMP_DEFAULT_VOLUME 40

/* From the devicetree. Both devices are ready, and the pin is on the SoC. */
extern const struct i2c_dt_spec amp_bus;
extern const struct gpio_dt_spec amp_supply;

int amp_pm_action(const struct device *dev, enum pm_device_action action);
int amp_set_volume(uint8_t volume);
