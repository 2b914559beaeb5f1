#include <errno.h>
#include <zephyr/kernel.h>

#include "scale.h"

#define UNSETTLED_RESULTS 3
#define NONE (-1)

static int settled_on = NONE;

int scale_init(void)
{
    int err = gpio_pin_configure_dt(&scale_sck, GPIO_OUTPUT_ACTIVE);

    /* A reset may have cut a read-out short, so power the converter down. */
    k_usleep(100);
    gpio_pin_set_dt(&scale_sck, 0);
    return err ? err : gpio_pin_configure_dt(&scale_dout, GPIO_INPUT);
}

static int pulse(void)
{
    unsigned key = irq_lock();

    gpio_pin_set_dt(&scale_sck, 1);
    gpio_pin_set_dt(&scale_sck, 0);
    irq_unlock(key);
    return gpio_pin_get_dt(&scale_dout);
}

static int wait_ready(void)
{
    int64_t deadline = k_uptime_get() + 100;

    while (gpio_pin_get_dt(&scale_dout)) {
        if (k_uptime_get() > deadline)
            return -ETIMEDOUT;
        k_msleep(2);
    }
    return 0;
}

static int take_result(enum scale_channel next, int32_t *value)
{
    uint32_t bits = 0;

    if (wait_ready())
        return -ETIMEDOUT;
    for (int i = 0; i < 24; i++)
        bits = bits << 1 | pulse();
    pulse();
    if (next == SCALE_B)
        pulse();
    *value = (int32_t)(bits << 8) >> 8;
    /* A pulled cable reads as ones. Only the next result shows that it was in to the end. */
    return wait_ready();
}

int scale_read(enum scale_channel channel, int32_t *value)
{
    /* The first result is from a conversion that began before this call. */
    int results = settled_on == (int)channel ? 2 : 2 + UNSETTLED_RESULTS;

    while (results--) {
        int err = take_result(channel, value);

        if (err) {
            settled_on = NONE;
            return err;
        }
    }
    settled_on = channel;
    return 0;
}
