#include <errno.h>
#include <zephyr/drivers/gpio.h>
#include <zephyr/kernel.h>

#include "panel.h"

#define PANEL DT_NODELABEL(panel)

static const struct gpio_dt_spec vdd = GPIO_DT_SPEC_GET(PANEL, vdd_gpios);
static const struct gpio_dt_spec reset = GPIO_DT_SPEC_GET(PANEL, reset_gpios);
static const struct gpio_dt_spec busy = GPIO_DT_SPEC_GET(PANEL, busy_gpios);

int panel_init(void)
{
    if (!gpio_is_ready_dt(&reset))
        return -ENODEV;

    int err = gpio_pin_configure_dt(&reset, GPIO_OUTPUT_ACTIVE);
    if (!err)
        err = gpio_pin_configure_dt(&busy, GPIO_INPUT);
    return err ? err : gpio_pin_configure_dt(&vdd, GPIO_OUTPUT_INACTIVE);
}

int panel_off(void)
{
    gpio_pin_set_dt(&reset, 1);
    return gpio_pin_set_dt(&vdd, 0);
}

static bool is_ready(void)
{
    if (gpio_pin_get_dt(&busy))
        return false;
    k_usleep(300);
    return !gpio_pin_get_dt(&busy);
}

int panel_on(void)
{
    int err = gpio_pin_set_dt(&vdd, 1);
    if (err)
        return err;
    k_msleep(10);
    gpio_pin_set_dt(&reset, 0);

    int64_t deadline = k_uptime_get() + 200;
    k_msleep(1);
    while (!is_ready()) {
        if (k_uptime_get() > deadline) {
            panel_off();
            return -ETIMEDOUT;
        }
        k_msleep(2);
    }
    return 0;
}
