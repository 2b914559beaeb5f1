#include "keypad.h"

const struct i2c_dt_spec keypad_bus = {DEVICE_DT_GET(DT_NODELABEL(i2c0)), 0x34};
const struct gpio_dt_spec keypad_int = {DEVICE_DT_GET(DT_NODELABEL(gpio0)), 4, GPIO_ACTIVE_LOW};
