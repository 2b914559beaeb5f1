#include <zephyr/kernel.h>

#include "keypad.h"

static K_SEM_DEFINE(wake, 0, 1);
static struct gpio_callback callback;
static atomic_t running;

static void on_edge(const struct device *port, struct gpio_callback *cb, uint32_t pins)
{
    k_sem_give(&wake);
}

static void serve(void *a, void *b, void *c)
{
    uint8_t held = 0;

    for (;;) {
        k_sem_take(&wake, K_FOREVER);
        while (atomic_get(&running) && (held || gpio_pin_get_dt(&keypad_int))) {
            uint8_t reg = 0x04, clear[] = {0x02, 0x01};

            if (!held && i2c_write_read_dt(&keypad_bus, &reg, 1, &held, 1)) {
                held = 0;
                k_msleep(25);
            } else if (!held) {
                i2c_write_dt(&keypad_bus, clear, sizeof clear);
                k_sem_take(&wake, K_MSEC(25));
            } else {
                k_sched_lock();
                if (atomic_get(&running)) {
                    keypad_on_key(held);
                    held = 0;
                }
                k_sched_unlock();
            }
        }
    }
}

K_THREAD_DEFINE(keypad_thread, 1024, serve, NULL, NULL, NULL, 5, 0, 0);

int keypad_start(void)
{
    if (!callback.handler) {
        gpio_pin_configure_dt(&keypad_int, GPIO_INPUT);
        gpio_init_callback(&callback, on_edge, BIT(keypad_int.pin));
        gpio_add_callback(keypad_int.port, &callback);
        gpio_pin_interrupt_configure_dt(&keypad_int, GPIO_INT_EDGE_FALLING);
    }
    atomic_set(&running, 1);
    k_sem_give(&wake);
    return 0;
}

void keypad_stop(void)
{
    atomic_clear(&running);
}
