#pragma once

#include <stdbool.h>

#include "stm32f7xx_hal.h"

extern UART_HandleTypeDef huart2;

bool log_write(const char *message, size_t len);
