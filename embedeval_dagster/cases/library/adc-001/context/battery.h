#pragma once

#include "stm32f7xx_hal.h"

#define VREFINT_CAL (*(const uint16_t *)0x1FF0F44Au)

extern ADC_HandleTypeDef hadc1;

int battery_read_mv(uint32_t *millivolts);
