#include <errno.h>
#include <zephyr/kernel.h>

#include "amp.h"

#define REG_OUTPUT 0x01
#define REG_VOLUME 0x02

static K_MUTEX_DEFINE(lock);
static uint8_t current_volume = AMP_DEFAULT_VOLUME;
static bool playing;

static int resume(void)
{
    gpio_pin_set_dt(&amp_supply, 1);
    k_msleep(5);

    int err = i2c_reg_write_byte_dt(&amp_bus, REG_OUTPUT, 1);
    if (!err)
        err = i2c_reg_write_byte_dt(&amp_bus, REG_VOLUME, current_volume);
    if (err)
        gpio_pin_set_dt(&amp_supply, 0);
    playing = !err;
    return err;
}

static int suspend(void)
{
    int err = i2c_reg_write_byte_dt(&amp_bus, REG_OUTPUT, 0);

    if (err)
        return err;
    playing = false;
    k_msleep(2);
    return gpio_pin_set_dt(&amp_supply, 0);
}

int amp_pm_action(const struct device *dev, enum pm_device_action action)
{
    if (action != PM_DEVICE_ACTION_RESUME && action != PM_DEVICE_ACTION_SUSPEND)
        return -ENOTSUP;

    k_mutex_lock(&lock, K_FOREVER);
    int err = action == PM_DEVICE_ACTION_RESUME ? resume() : suspend();
    k_mutex_unlock(&lock);
    return err;
}

int amp_set_volume(uint8_t volume)
{
    k_mutex_lock(&lock, K_FOREVER);
    int err = playing ? i2c_reg_write_byte_dt(&amp_bus, REG_VOLUME, volume) : 0;
    if (!err)
        current_volume = volume;
    k_mutex_unlock(&lock);
    return err;
}
