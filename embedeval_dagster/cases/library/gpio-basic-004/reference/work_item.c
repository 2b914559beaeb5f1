#include <zephyr/kernel.h>

#include "keypad.h"

#define REG_INT_STAT 0x02
#define REG_KEY 0x04

static void service(struct k_work *item);

static K_WORK_DELAYABLE_DEFINE(work, service);
static struct gpio_callback callback;
static atomic_t running;
static uint8_t held;

/* The system work queue is cooperative, so no stop falls between the test and the call. */
static void service(struct k_work *item)
{
    if (!atomic_get(&running))
        return;
    if (held) {
        uint8_t event = held;

        held = 0;
        keypad_on_key(event);
        k_work_schedule(&work, K_NO_WAIT);
    } else if (gpio_pin_get_dt(&keypad_int)) {
        uint8_t event;
        int err = i2c_reg_read_byte_dt(&keypad_bus, REG_KEY, &event);

        if (!err && event == 0)
            i2c_reg_write_byte_dt(&keypad_bus, REG_INT_STAT, 1);
        held = err ? 0 : event;
        /* No edge can come for as long as either chip holds the line. */
        k_work_schedule(&work, held ? K_NO_WAIT : K_MSEC(20));
    }
}

static void on_edge(const struct device *port, struct gpio_callback *cb, uint32_t pins)
{
    k_work_reschedule(&work, K_NO_WAIT);
}

int keypad_start(void)
{
    gpio_init_callback(&callback, on_edge, BIT(keypad_int.pin));

    int err = gpio_add_callback_dt(&keypad_int, &callback);
    if (err)
        return err;
    atomic_set(&running, 1);
    k_work_reschedule(&work, K_NO_WAIT);
    return 0;
}

void keypad_stop(void)
{
    gpio_remove_callback_dt(&keypad_int, &callback);
    atomic_clear(&running);
}
