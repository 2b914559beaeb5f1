#include <errno.h>
#include <string.h>
#include <zephyr/drivers/uart.h>
#include <zephyr/kernel.h>

#include "scanner.h"

static const struct device *const uart = DEVICE_DT_GET(DT_NODELABEL(uart1));
K_MSGQ_DEFINE(codes, SCANNER_MAX_LEN + 1, 4, 1);

static char line[SCANNER_MAX_LEN + 1];
static size_t length;
static bool spoilt;

static void take(char c)
{
    if (c == '\r' || c == '\n') {
        line[length] = '\0';
        if (length && !spoilt)
            k_msgq_put(&codes, line, K_NO_WAIT);
        length = 0;
        spoilt = false;
    } else if (length < SCANNER_MAX_LEN) {
        line[length++] = c;
    } else {
        spoilt = true;
    }
}

static void on_interrupt(const struct device *dev, void *user_data)
{
    uint8_t bytes[8];

    while (uart_irq_update(dev) && uart_irq_rx_ready(dev)) {
        int count = uart_fifo_read(dev, bytes, sizeof bytes);
        /* The error may belong to any of these bytes, or to lost ones that followed them. */
        bool error = uart_err_check(dev) > 0;

        for (int i = 0; i < count; i++) {
            spoilt |= error;
            take(bytes[i]);
        }
        spoilt |= error;
    }
}

int scanner_init(void)
{
    if (!device_is_ready(uart))
        return -ENODEV;
    for (unsigned char stale; uart_poll_in(uart, &stale) == 0;) {
    }
    uart_err_check(uart);
    uart_irq_callback_user_data_set(uart, on_interrupt, NULL);
    uart_irq_rx_enable(uart);
    return 0;
}

int scanner_read(char code[SCANNER_MAX_LEN + 1], int timeout_ms)
{
    if (k_msgq_get(&codes, code, K_MSEC(timeout_ms)))
        return -EAGAIN;
    return strlen(code);
}
