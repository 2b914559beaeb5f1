#pragma once

#include "stm32f7xx_hal_dma.h"

typedef struct {
    uint32_t ClockPrescaler, Resolution, DataAlign, ScanConvMode, EOCSelection, ContinuousConvMode;
    uint32_t NbrOfConversion, DiscontinuousConvMode, NbrOfDiscConversion, ExternalTrigConv;
    uint32_t ExternalTrigConvEdge, DMAContinuousRequests;
} ADC_InitTypeDef;

typedef struct {
    uint32_t Channel, Rank, SamplingTime, Offset;
} ADC_ChannelConfTypeDef;

typedef struct {
    ADC_TypeDef *Instance;
    ADC_InitTypeDef Init;
    DMA_HandleTypeDef *DMA_Handle;
    HAL_LockTypeDef Lock;
    __IO uint32_t State, ErrorCode;
} ADC_HandleTypeDef;

#define ADC_CHANNEL_0 0U
#define ADC_CHANNEL_1 1U
#define ADC_CHANNEL_2 2U
#define ADC_CHANNEL_3 3U
#define ADC_CHANNEL_4 4U
#define ADC_CHANNEL_5 5U
#define ADC_CHANNEL_6 6U
#define ADC_CHANNEL_7 7U
#define ADC_CHANNEL_8 8U
#define ADC_CHANNEL_9 9U
#define ADC_CHANNEL_10 10U
#define ADC_CHANNEL_11 11U
#define ADC_CHANNEL_12 12U
#define ADC_CHANNEL_13 13U
#define ADC_CHANNEL_14 14U
#define ADC_CHANNEL_15 15U
#define ADC_CHANNEL_16 16U
#define ADC_CHANNEL_17 17U
#define ADC_CHANNEL_18 18U
#define ADC_CHANNEL_VREFINT ADC_CHANNEL_17
#define ADC_CHANNEL_VBAT ADC_CHANNEL_18
#define ADC_REGULAR_RANK_1 1U
#define ADC_REGULAR_RANK_2 2U
#define ADC_SAMPLETIME_3CYCLES 0U
#define ADC_SAMPLETIME_15CYCLES 1U
#define ADC_SAMPLETIME_28CYCLES 2U
#define ADC_SAMPLETIME_56CYCLES 3U
#define ADC_SAMPLETIME_84CYCLES 4U
#define ADC_SAMPLETIME_112CYCLES 5U
#define ADC_SAMPLETIME_144CYCLES 6U
#define ADC_SAMPLETIME_480CYCLES 7U
#define ADC_FLAG_EOC ADC_SR_EOC
#define ADC_FLAG_STRT ADC_SR_STRT
#define ADC_FLAG_OVR ADC_SR_OVR
#define ADC_IT_EOC ADC_CR1_EOCIE
#define ADC_IT_OVR ADC_CR1_OVRIE
#define ADC_EXTERNALTRIGCONVEDGE_NONE 0U
#define ADC_EXTERNALTRIGCONVEDGE_RISING 0x10000000U
#define HAL_ADC_STATE_RESET 0U
#define HAL_ADC_STATE_READY 1U
#define HAL_ADC_STATE_TIMEOUT 4U
#define HAL_ADC_STATE_ERROR_DMA 0x40U
#define HAL_ADC_STATE_REG_BUSY 0x100U
#define HAL_ADC_STATE_REG_EOC 0x200U
#define HAL_ADC_STATE_REG_OVR 0x400U
#define HAL_ADC_ERROR_NONE 0U
#define HAL_ADC_ERROR_INTERNAL 1U
#define HAL_ADC_ERROR_OVR 2U
#define HAL_ADC_ERROR_DMA 4U

#define __HAL_ADC_ENABLE(h) SET_BIT((h)->Instance->CR2, ADC_CR2_ADON)
#define __HAL_ADC_DISABLE(h) CLEAR_BIT((h)->Instance->CR2, ADC_CR2_ADON)
#define __HAL_ADC_ENABLE_IT(h, sources) SET_BIT((h)->Instance->CR1, sources)
#define __HAL_ADC_DISABLE_IT(h, sources) CLEAR_BIT((h)->Instance->CR1, sources)
#define __HAL_ADC_GET_FLAG(h, flags) HAL_IS_BIT_SET((h)->Instance->SR, flags)
#define __HAL_ADC_CLEAR_FLAG(h, flags) ((h)->Instance->SR = ~(flags))

HAL_StatusTypeDef HAL_ADC_Init(ADC_HandleTypeDef *hadc);
HAL_StatusTypeDef HAL_ADC_DeInit(ADC_HandleTypeDef *hadc);
HAL_StatusTypeDef HAL_ADC_Start(ADC_HandleTypeDef *hadc);
HAL_StatusTypeDef HAL_ADC_Stop(ADC_HandleTypeDef *hadc);
HAL_StatusTypeDef HAL_ADC_Start_IT(ADC_HandleTypeDef *hadc);
HAL_StatusTypeDef HAL_ADC_Stop_IT(ADC_HandleTypeDef *hadc);
HAL_StatusTypeDef HAL_ADC_Stop_DMA(ADC_HandleTypeDef *hadc);
HAL_StatusTypeDef HAL_ADC_Start_DMA(ADC_HandleTypeDef *hadc, uint32_t *pData, uint32_t Length);
HAL_StatusTypeDef HAL_ADC_ConfigChannel(ADC_HandleTypeDef *hadc, ADC_ChannelConfTypeDef *sConfig);
HAL_StatusTypeDef HAL_ADC_PollForConversion(ADC_HandleTypeDef *hadc, uint32_t Timeout);
uint32_t HAL_ADC_GetValue(ADC_HandleTypeDef *hadc);
uint32_t HAL_ADC_GetState(ADC_HandleTypeDef *hadc);
uint32_t HAL_ADC_GetError(ADC_HandleTypeDef *hadc);

void HAL_ADC_ConvCpltCallback(ADC_HandleTypeDef *hadc);
void HAL_ADC_ConvHalfCpltCallback(ADC_HandleTypeDef *hadc);
void HAL_ADC_ErrorCallback(ADC_HandleTypeDef *hadc);
