#include <zephyr/kernel.h>

#include "keypad.h"

#define REG_INT_STAT 0x02
#define REG_KEY 0x04

static void service(struct k_work *item);

static K_WORK_DELAYABLE_DEFINE(work, service);
/* Held from reading an event until it has been passed on. It nests, so the handler can stop. */
static K_MUTEX_DEFINE(lock);
static struct gpio_callback callback;
static bool running;

static int step(void)
{
    uint8_t event;
    int err = i2c_reg_read_byte_dt(&keypad_bus, REG_KEY, &event);

    if (err)
        return err;
    if (event == 0)
        return i2c_reg_write_byte_dt(&keypad_bus, REG_INT_STAT, 1);
    keypad_on_key(event);
    return 0;
}

static void service(struct k_work *item)
{
    k_mutex_lock(&lock, K_FOREVER);
    if (running && gpio_pin_get_dt(&keypad_int)) {
        int err = step();

        k_work_schedule(&work, err ? K_MSEC(20) : K_NO_WAIT);
    }
    k_mutex_unlock(&lock);
}

static void on_edge(const struct device *port, struct gpio_callback *cb, uint32_t pins)
{
    k_work_reschedule(&work, K_NO_WAIT);
}

int keypad_start(void)
{
    int err = gpio_pin_configure_dt(&keypad_int, GPIO_INPUT);

    gpio_init_callback(&callback, on_edge, BIT(keypad_int.pin));
    if (!err)
        err = gpio_add_callback_dt(&keypad_int, &callback);
    if (!err)
        err = gpio_pin_interrupt_configure_dt(&keypad_int, GPIO_INT_EDGE_TO_ACTIVE);
    if (err)
        return err;

    k_mutex_lock(&lock, K_FOREVER);
    running = true;
    k_mutex_unlock(&lock);
    k_work_reschedule(&work, K_NO_WAIT);
    return 0;
}

void keypad_stop(void)
{
    k_mutex_lock(&lock, K_FOREVER);
    running = false;
    k_mutex_unlock(&lock);
}
