#pragma once

#include "stm32f7xx_hal.h"

#define LINK_MAX_FRAME 48u

extern UART_HandleTypeDef huart2;

void link_start(void);
size_t link_receive(uint8_t *frame);
