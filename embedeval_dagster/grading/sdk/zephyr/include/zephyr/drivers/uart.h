#pragma once

#include <zephyr/device.h>

enum uart_rx_stop_reason {
    UART_ERROR_OVERRUN = 1, UART_ERROR_PARITY = 2, UART_ERROR_FRAMING = 4, UART_BREAK = 8,
    UART_ERROR_COLLISION = 16, UART_ERROR_NOISE = 32,
};

enum uart_event_type {
    UART_TX_DONE, UART_TX_ABORTED, UART_RX_RDY, UART_RX_BUF_REQUEST, UART_RX_BUF_RELEASED,
    UART_RX_DISABLED, UART_RX_STOPPED,
};

struct uart_event_tx { const uint8_t *buf; size_t len; };
struct uart_event_rx { uint8_t *buf; size_t offset; size_t len; };
struct uart_event_rx_buf { uint8_t *buf; };
struct uart_event_rx_stop { enum uart_rx_stop_reason reason; struct uart_event_rx data; };

struct uart_event {
    enum uart_event_type type;
    union uart_event_data {
        struct uart_event_tx tx;
        struct uart_event_rx rx;
        struct uart_event_rx_buf rx_buf;
        struct uart_event_rx_stop rx_stop;
    } data;
};

typedef void (*uart_irq_callback_user_data_t)(const struct device *dev, void *user_data);
typedef void (*uart_callback_t)(const struct device *dev, struct uart_event *evt, void *user_data);

int uart_err_check(const struct device *dev);
int uart_poll_in(const struct device *dev, unsigned char *p_char);
void uart_poll_out(const struct device *dev, unsigned char out_char);

int uart_irq_callback_user_data_set(const struct device *dev, uart_irq_callback_user_data_t cb, void *user_data);
int uart_fifo_read(const struct device *dev, uint8_t *rx_data, const int size);
int uart_fifo_fill(const struct device *dev, const uint8_t *tx_data, int size);
void uart_irq_rx_enable(const struct device *dev);
void uart_irq_rx_disable(const struct device *dev);
void uart_irq_tx_enable(const struct device *dev);
void uart_irq_tx_disable(const struct device *dev);
void uart_irq_err_enable(const struct device *dev);
void uart_irq_err_disable(const struct device *dev);
int uart_irq_rx_ready(const struct device *dev);
int uart_irq_tx_ready(const struct device *dev);
int uart_irq_tx_complete(const struct device *dev);
int uart_irq_is_pending(const struct device *dev);
int uart_irq_update(const struct device *dev);

static inline int uart_irq_callback_set(const struct device *dev, uart_irq_callback_user_data_t cb) { return uart_irq_callback_user_data_set(dev, cb, NULL); }

int uart_callback_set(const struct device *dev, uart_callback_t callback, void *user_data);
int uart_tx(const struct device *dev, const uint8_t *buf, size_t len, int32_t timeout);
int uart_tx_abort(const struct device *dev);
int uart_rx_enable(const struct device *dev, uint8_t *buf, size_t len, int32_t timeout);
int uart_rx_buf_rsp(const struct device *dev, uint8_t *buf, size_t len);
int uart_rx_disable(const struct device *dev);
