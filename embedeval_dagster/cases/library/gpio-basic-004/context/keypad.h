#pragma once

#include <zephyr/drivers/gpio.h>
#include <zephyr/drivers/i2c.h>

/* From the devicetree. Both devices are ready. The INT line is GPIO_ACTIVE_LOW. */
extern const struct i2c_dt_spec keypad_bus;
extern const struct gpio_dt_spec keypad_int;

int keypad_start(void);
void keypad_stop(void);

/* Provided by the application. It may sleep. */
void keypad_on_key(uint8_t event);
