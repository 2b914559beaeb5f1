#include "scale.h"

const struct gpio_dt_spec scale_sck = {DEVICE_DT_GET(DT_NODELABEL(gpio1)), 2, GPIO_ACTIVE_HIGH};
const struct gpio_dt_spec scale_dout = {DEVICE_DT_GET(DT_NODELABEL(gpio1)), 3, GPIO_ACTIVE_HIGH};
