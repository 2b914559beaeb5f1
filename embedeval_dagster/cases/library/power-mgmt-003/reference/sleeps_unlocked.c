#include <errno.h>
#include <zephyr/kernel.h>

#include "amp.h"

static K_SEM_DEFINE(turn, 1, 1);
static uint8_t wanted = AMP_DEFAULT_VOLUME;
static bool output_on;

static int put(uint8_t reg, uint8_t value)
{
    return i2c_write_dt(&amp_bus, (uint8_t[]){reg, value}, 2);
}

static int switch_output(bool on)
{
    k_sem_take(&turn, K_FOREVER);
    int err = on ? put(0x02, wanted) : 0;
    if (!err)
        err = put(0x01, on);
    if (!err)
        output_on = on;
    k_sem_give(&turn);
    return err;
}

int amp_pm_action(const struct device *dev, enum pm_device_action action)
{
    int err;

    switch (action) {
    case PM_DEVICE_ACTION_RESUME:
        gpio_pin_set_dt(&amp_supply, 1);
        k_sleep(K_MSEC(6));
        err = switch_output(true);
        break;
    case PM_DEVICE_ACTION_SUSPEND:
        err = switch_output(false);
        break;
    default:
        return -ENOTSUP;
    }
    if (!output_on) {
        k_sleep(K_MSEC(3));
        gpio_pin_set_dt(&amp_supply, 0);
    }
    return err;
}

int amp_set_volume(uint8_t volume)
{
    k_sem_take(&turn, K_FOREVER);
    int err = output_on ? put(0x02, volume) : 0;
    wanted = err ? wanted : volume;
    k_sem_give(&turn);
    return err;
}
