#include "amp.h"

const struct i2c_dt_spec amp_bus = {DEVICE_DT_GET(DT_NODELABEL(i2c0)), 0x60};
const struct gpio_dt_spec amp_supply = {DEVICE_DT_GET(DT_NODELABEL(gpio1)), 6, GPIO_ACTIVE_HIGH};

__attribute__((section(".keep"))) Z_BOARD_DEVICE(amp)
