#pragma once

#include <zephyr/drivers/gpio.h>

/* From the devicetree: GPIO_ACTIVE_HIGH pins of the SoC, whose calls take 1 us. The port is ready. */
extern const struct gpio_dt_spec scale_sck;
extern const struct gpio_dt_spec scale_dout;

enum scale_channel { SCALE_A, SCALE_B };

int scale_init(void);
int scale_read(enum scale_channel channel, int32_t *value);
