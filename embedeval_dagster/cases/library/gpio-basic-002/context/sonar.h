#pragma once

#include "driver/gpio.h"
#include "esp_err.h"

#define SONAR_TRIGGER GPIO_NUM_4
#define SONAR_ECHO GPIO_NUM_5

esp_err_t sonar_init(void);
esp_err_t sonar_measure(uint32_t *distance_mm);
