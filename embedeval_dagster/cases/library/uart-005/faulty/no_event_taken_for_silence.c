#include <errno.h>
#include <zephyr/drivers/uart.h>
#include <zephyr/kernel.h>

#include "link.h"

#define LINE_ERROR (-1)
#define QUIET_MS 8

static const struct device *const uart = DEVICE_DT_GET(DT_NODELABEL(uart1));
K_MSGQ_DEFINE(incoming, sizeof(int16_t), 80, 2);
static K_SEM_DEFINE(tx_over, 0, 1);
static uint8_t buffers[2][64];
static unsigned next;

static void push(int16_t item)
{
    k_msgq_put(&incoming, &item, K_NO_WAIT);
}

static int listen(void)
{
    next = 1;
    return uart_rx_enable(uart, buffers[0], sizeof buffers[0], 200);
}

static void on_event(const struct device *dev, struct uart_event *event, void *user_data)
{
    if (event->type == UART_RX_RDY) {
        for (size_t i = 0; i < event->data.rx.len; i++)
            push(event->data.rx.buf[event->data.rx.offset + i]);
    } else if (event->type == UART_RX_BUF_REQUEST) {
        uart_rx_buf_rsp(dev, buffers[next++ % 2], sizeof buffers[0]);
    } else if (event->type == UART_RX_DISABLED) {
        listen();
        push(LINE_ERROR);
    } else if (event->type == UART_TX_DONE || event->type == UART_TX_ABORTED) {
        k_sem_give(&tx_over);
    }
}

int link_init(void)
{
    int err = uart_callback_set(uart, on_event, NULL);

    return err ? err : listen();
}

static int next_byte(k_timepoint_t end)
{
    int16_t item;

    if (k_msgq_get(&incoming, &item, sys_timepoint_timeout(end)))
        return -ETIMEDOUT;
    return item == LINE_ERROR ? -EIO : item;
}

static int exchange(const uint8_t *request, size_t length, uint8_t *reply, size_t capacity, k_timepoint_t end)
{
    if (uart_tx(uart, request, length, SYS_FOREVER_US))
        return -EIO;
    if (k_sem_take(&tx_over, sys_timepoint_timeout(end))) {
        uart_tx_abort(uart);
        k_sem_take(&tx_over, K_FOREVER);
        return -ETIMEDOUT;
    }

    int size = next_byte(end);
    for (int i = 0; i < size; i++) {
        int byte = next_byte(end);

        if (byte < 0)
            return byte;
        if ((size_t)i < capacity)
            reply[i] = byte;
    }
    return size > (int)capacity ? -EMSGSIZE : size;
}

int link_transact(const uint8_t *request, size_t length, uint8_t *reply, size_t capacity)
{
    static int result;
    k_timepoint_t end = sys_timepoint_calc(K_MSEC(50));

    while (result < 0) {
        k_timepoint_t quiet = sys_timepoint_calc(K_MSEC(QUIET_MS));

        if (sys_timepoint_cmp(quiet, end) > 0) {
            k_sleep(sys_timepoint_timeout(end));
            return -ETIMEDOUT;
        }
        if (next_byte(quiet) == -ETIMEDOUT)
            break;
    }
    result = exchange(request, length, reply, capacity, end);
    return result;
}
