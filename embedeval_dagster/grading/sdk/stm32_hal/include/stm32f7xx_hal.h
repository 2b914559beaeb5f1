#pragma once

#include "stm32f7xx_hal_adc.h"
#include "stm32f7xx_hal_gpio.h"
#include "stm32f7xx_hal_i2c.h"
#include "stm32f7xx_hal_rcc.h"
#include "stm32f7xx_hal_tim.h"
#include "stm32f7xx_hal_uart.h"

HAL_StatusTypeDef HAL_Init(void);
uint32_t HAL_GetTick(void);
void HAL_Delay(uint32_t Delay);

#define HAL_NVIC_EnableIRQ NVIC_EnableIRQ
#define HAL_NVIC_DisableIRQ NVIC_DisableIRQ
#define HAL_NVIC_SetPendingIRQ NVIC_SetPendingIRQ
#define HAL_NVIC_ClearPendingIRQ NVIC_ClearPendingIRQ
#define HAL_NVIC_GetPendingIRQ NVIC_GetPendingIRQ
#define HAL_NVIC_SystemReset NVIC_SystemReset
#define HAL_NVIC_SetPriority(irq, preempt, sub) NVIC_SetPriority(irq, preempt)
