#pragma once

#include <stdint.h>

#include "esp_err.h"
#include "hal/adc_types.h"

#define PRESSURE_CHANNEL ADC_CHANNEL_3

esp_err_t pressure_open(void);
esp_err_t pressure_read(uint32_t *pascals);
void pressure_close(void);
