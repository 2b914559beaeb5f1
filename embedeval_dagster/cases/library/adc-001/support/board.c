#include "battery.h"

ADC_HandleTypeDef hadc1 = {.Instance = ADC1, .State = HAL_ADC_STATE_READY};
