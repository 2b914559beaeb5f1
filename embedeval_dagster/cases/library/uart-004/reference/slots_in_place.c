#include <errno.h>
#include <string.h>
#include <zephyr/drivers/uart.h>
#include <zephyr/kernel.h>

#include "scanner.h"

#define SLOTS 8

static struct {
    char text[SCANNER_MAX_LEN];
    unsigned length;
} slots[SLOTS];
static atomic_t written, taken;
static K_SEM_DEFINE(available, 0, SLOTS);

static void on_interrupt(const struct device *dev, void *user_data)
{
    static unsigned length;
    static bool skipping;
    bool suspect = false;
    uint8_t c;

    uart_irq_update(dev);
    for (;;) {
        unsigned slot = (unsigned)atomic_get(&written) % SLOTS;

        suspect |= uart_err_check(dev) > 0;
        skipping |= suspect;
        if (uart_fifo_read(dev, &c, 1) != 1)
            return;
        if (c != '\r' && c != '\n') {
            skipping |= length == SCANNER_MAX_LEN;
            if (!skipping)
                slots[slot].text[length++] = c;
            continue;
        }
        if (length && !skipping && atomic_get(&written) - atomic_get(&taken) < SLOTS - 1) {
            slots[slot].length = length;
            atomic_inc(&written);
            k_sem_give(&available);
        }
        length = 0;
        skipping = false;
    }
}

int scanner_init(void)
{
    const struct device *uart = DEVICE_DT_GET(DT_NODELABEL(uart1));

    if (!device_is_ready(uart))
        return -ENODEV;
    uart_irq_callback_set(uart, on_interrupt);
    uart_irq_err_enable(uart);
    uart_irq_rx_enable(uart);
    return 0;
}

int scanner_read(char code[SCANNER_MAX_LEN + 1], int timeout_ms)
{
    if (k_sem_take(&available, K_MSEC(timeout_ms)))
        return -EAGAIN;

    unsigned slot = (unsigned)atomic_get(&taken) % SLOTS, length = slots[slot].length;
    memcpy(code, slots[slot].text, length);
    code[length] = '\0';
    atomic_inc(&taken);
    return length;
}
