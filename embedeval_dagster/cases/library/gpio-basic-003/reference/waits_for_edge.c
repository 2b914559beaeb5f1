#include <errno.h>
#include <zephyr/drivers/gpio.h>
#include <zephyr/kernel.h>

#include "panel.h"

BUILD_ASSERT(DT_NODE_HAS_STATUS(DT_NODELABEL(panel), okay), "no panel");

static const struct gpio_dt_spec vdd = GPIO_DT_SPEC_GET(DT_NODELABEL(panel), vdd_gpios);
static const struct gpio_dt_spec reset = GPIO_DT_SPEC_GET(DT_NODELABEL(panel), reset_gpios);
static const struct gpio_dt_spec busy = GPIO_DT_SPEC_GET_OR(DT_NODELABEL(panel), busy_gpios, {0});
static struct gpio_callback on_ready;
static K_SEM_DEFINE(ready, 0, 1);

static void settled(struct k_timer *timer)
{
    if (!gpio_pin_get_dt(&busy))
        k_sem_give(&ready);
}

static K_TIMER_DEFINE(settling, settled, NULL);

static void busy_released(const struct device *port, struct gpio_callback *cb, uint32_t pins)
{
    k_timer_start(&settling, K_USEC(500), K_NO_WAIT);
}

int panel_init(void)
{
    if (!device_is_ready(vdd.port))
        return -ENODEV;
    gpio_pin_configure(reset.port, reset.pin, GPIO_OUTPUT_LOW);
    gpio_pin_configure_dt(&busy, GPIO_INPUT);
    gpio_init_callback(&on_ready, busy_released, BIT(busy.pin));
    gpio_add_callback_dt(&busy, &on_ready);
    gpio_pin_interrupt_configure_dt(&busy, GPIO_INT_EDGE_TO_INACTIVE);
    return gpio_pin_configure_dt(&vdd, GPIO_OUTPUT_INACTIVE);
}

int panel_off(void)
{
    gpio_pin_set_raw(reset.port, reset.pin, 0);
    return gpio_pin_set_dt(&vdd, 0);
}

int panel_on(void)
{
    int err = gpio_pin_set_dt(&vdd, 1);

    if (!err) {
        k_sleep(K_MSEC(11));
        k_sem_reset(&ready);
        gpio_pin_set_raw(reset.port, reset.pin, 1);
        err = k_sem_take(&ready, K_MSEC(200)) ? -ETIMEDOUT : 0;
    }
    if (err)
        panel_off();
    return err;
}
