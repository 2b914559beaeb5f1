#pragma once

#include "stm32f7xx_hal.h"

#define EEPROM_SIZE 2048u

extern I2C_HandleTypeDef hi2c1;

int eeprom_read(size_t address, void *data, size_t len);
int eeprom_write(size_t address, const void *data, size_t len);
