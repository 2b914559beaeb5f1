#include <errno.h>
#include <string.h>
#include <zephyr/drivers/uart.h>
#include <zephyr/kernel.h>

#include "link.h"

#define QUIET_MS 7

static const struct device *const uart = DEVICE_DT_GET(DT_NODELABEL(uart1));
static K_SEM_DEFINE(outcome, 0, 1);
static K_SEM_DEFINE(tx_over, 0, 1);
static K_SEM_DEFINE(rx_over, 0, 1);
static uint8_t frame[64];
static size_t received;
static bool line_error, unfinished;

static void on_event(const struct device *dev, struct uart_event *event, void *user_data)
{
    switch (event->type) {
    case UART_TX_DONE:
    case UART_TX_ABORTED:
        k_sem_give(&tx_over);
        break;
    case UART_RX_RDY:
        received = event->data.rx.offset + event->data.rx.len;
        if (received > frame[0])
            k_sem_give(&outcome);
        break;
    case UART_RX_STOPPED:
        line_error = true;
        k_sem_give(&outcome);
        break;
    case UART_RX_DISABLED:
        k_sem_give(&rx_over);
        break;
    default:
        break;
    }
}

int link_init(void)
{
    return device_is_ready(uart) ? uart_callback_set(uart, on_event, NULL) : -ENODEV;
}

static int listen(void)
{
    received = 0;
    line_error = false;
    k_sem_reset(&outcome);
    return uart_rx_enable(uart, frame, sizeof frame, 500);
}

static void stop_listening(void)
{
    uart_rx_disable(uart);
    k_sem_take(&rx_over, K_NO_WAIT);
}

int link_transact(const uint8_t *request, size_t length, uint8_t *reply, size_t capacity)
{
    k_timepoint_t end = sys_timepoint_calc(K_MSEC(50));
    int err = -EIO;

    while (unfinished) {
        if (sys_timepoint_expired(end))
            return -ETIMEDOUT;
        if (listen())
            return -EIO;
        bool whole_window = k_ticks_to_ms_floor32(sys_timepoint_timeout(end).ticks) >= QUIET_MS;

        k_sleep(whole_window ? K_MSEC(QUIET_MS) : sys_timepoint_timeout(end));
        /* Disabling also reports the bytes of a burst that is still going on. */
        stop_listening();
        unfinished = !whole_window || received || line_error;
    }
    if (listen())
        return -EIO;

    if (uart_tx(uart, request, length, SYS_FOREVER_US) == 0) {
        err = k_sem_take(&outcome, sys_timepoint_timeout(end)) ? -ETIMEDOUT : 0;
        uart_tx_abort(uart);
        k_sem_take(&tx_over, K_FOREVER);
    }
    stop_listening();

    unfinished = err || line_error;
    if (err)
        return err;
    if (line_error)
        return -EIO;
    if (frame[0] > capacity)
        return -EMSGSIZE;
    memcpy(reply, frame + 1, frame[0]);
    return frame[0];
}
