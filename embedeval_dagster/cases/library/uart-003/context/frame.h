#pragma once

#include <stddef.h>
#include <stdint.h>

#include "driver/uart.h"

#define FRAME_UART UART_NUM_1
#define FRAME_MAX_PAYLOAD 32
#define FRAME_CHANNELS 3

esp_err_t frame_init(void);
esp_err_t frame_receive(unsigned channel, uint8_t payload[FRAME_MAX_PAYLOAD], size_t *length, uint32_t timeout_ms);
