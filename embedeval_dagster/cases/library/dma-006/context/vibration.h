#pragma once

#include <stdbool.h>

#include "stm32f7xx_hal.h"

#define VIBRATION_BLOCK 50u

extern ADC_HandleTypeDef hadc1;

void vibration_start(void);
void vibration_stop(void);
bool vibration_read(uint16_t samples[VIBRATION_BLOCK], uint32_t *number);
