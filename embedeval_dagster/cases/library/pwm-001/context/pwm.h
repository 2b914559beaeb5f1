#pragma once

#include "stm32f7xx_hal.h"

int pwm_init(void);
int pwm_set(uint32_t frequency_hz, uint32_t duty_permille);
uint32_t pwm_dose(void);
