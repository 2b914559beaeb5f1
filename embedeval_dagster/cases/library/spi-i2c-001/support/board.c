#include "eeprom.h"

I2C_HandleTypeDef hi2c1 = {.Instance = I2C1, .State = HAL_I2C_STATE_READY};
