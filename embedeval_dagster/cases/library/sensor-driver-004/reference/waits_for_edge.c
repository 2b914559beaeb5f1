#include <errno.h>
#include <zephyr/kernel.h>

#include "scale.h"

static K_SEM_DEFINE(ready, 0, 1);
static struct gpio_callback callback;
static struct k_spinlock lock;
static enum scale_channel converting;
/* Results that must be thrown away, counting the one under way. */
static int useless = 3;

static void on_low(const struct device *port, struct gpio_callback *cb, uint32_t pins)
{
    gpio_pin_interrupt_configure_dt(&scale_dout, GPIO_INT_DISABLE);
    k_sem_give(&ready);
}

int scale_init(void)
{
    gpio_pin_configure_dt(&scale_dout, GPIO_INPUT);
    gpio_init_callback(&callback, on_low, BIT(scale_dout.pin));
    /* A power-down puts the converter in a known state. */
    gpio_pin_configure_dt(&scale_sck, GPIO_OUTPUT_HIGH);
    k_busy_wait(100);
    gpio_pin_set_dt(&scale_sck, 0);
    return gpio_add_callback_dt(&scale_dout, &callback);
}

static int wait_low(void)
{
    k_sem_reset(&ready);
    gpio_pin_interrupt_configure_dt(&scale_dout, GPIO_INT_LEVEL_LOW);
    if (k_sem_take(&ready, K_MSEC(100)) == 0)
        return 0;
    useless = 4;
    return -ETIMEDOUT;
}

int scale_read(enum scale_channel channel, int32_t *value)
{
    useless = channel == converting ? MAX(useless, 1) : 4;
    converting = channel;

    for (;; useless--) {
        uint32_t bits = 0;

        if (wait_low())
            return -ETIMEDOUT;
        for (int i = 0; i < 25 + (channel == SCALE_B); i++) {
            K_SPINLOCK(&lock) {
                gpio_pin_toggle_dt(&scale_sck);
                if (i < 24)
                    bits = bits << 1 | gpio_pin_get_dt(&scale_dout);
                gpio_pin_toggle_dt(&scale_sck);
            }
        }
        if (!useless) {
            *value = sign_extend(bits, 23);
            /* A last bit of 0 proves that the cable was still in. */
            return bits & 1 ? wait_low() : 0;
        }
    }
}
