#pragma once

#include <freertos/FreeRTOS.h>

#define UART_PIN_NO_CHANGE (-1)
#define UART_HW_FIFO_LEN(port) SOC_UART_FIFO_LEN

typedef enum { UART_NUM_0, UART_NUM_1, UART_NUM_MAX } uart_port_t;

bool uart_is_driver_installed(uart_port_t port);
int uart_read_bytes(uart_port_t port, void *data, uint32_t length, TickType_t ticks_to_wait);
int uart_write_bytes(uart_port_t port, const void *data, size_t size);
esp_err_t uart_get_buffered_data_len(uart_port_t port, size_t *size);
esp_err_t uart_flush(uart_port_t port);
esp_err_t uart_flush_input(uart_port_t port);
esp_err_t uart_wait_tx_done(uart_port_t port, TickType_t ticks_to_wait);
esp_err_t uart_set_rx_timeout(uart_port_t port, uint8_t symbols);
esp_err_t uart_set_rx_full_threshold(uart_port_t port, int threshold);
