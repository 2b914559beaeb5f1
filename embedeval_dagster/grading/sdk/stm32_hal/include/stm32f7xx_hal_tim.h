#pragma once

#include "stm32f7xx_hal_def.h"

typedef struct {
    uint32_t Prescaler, CounterMode, Period, ClockDivision, RepetitionCounter, AutoReloadPreload;
} TIM_Base_InitTypeDef;
typedef struct {
    uint32_t OCMode, Pulse, OCPolarity, OCNPolarity, OCFastMode, OCIdleState, OCNIdleState;
} TIM_OC_InitTypeDef;
typedef struct {
    uint32_t ClockSource, ClockPolarity, ClockPrescaler, ClockFilter;
} TIM_ClockConfigTypeDef;
typedef struct {
    uint32_t MasterOutputTrigger, MasterOutputTrigger2, MasterSlaveMode;
} TIM_MasterConfigTypeDef;

typedef enum { HAL_TIM_STATE_RESET, HAL_TIM_STATE_READY, HAL_TIM_STATE_BUSY } HAL_TIM_StateTypeDef;
typedef enum {
    HAL_TIM_CHANNEL_STATE_RESET,
    HAL_TIM_CHANNEL_STATE_READY,
    HAL_TIM_CHANNEL_STATE_BUSY,
} HAL_TIM_ChannelStateTypeDef;
typedef enum {
    HAL_TIM_ACTIVE_CHANNEL_CLEARED,
    HAL_TIM_ACTIVE_CHANNEL_1 = 1,
    HAL_TIM_ACTIVE_CHANNEL_2 = 2,
    HAL_TIM_ACTIVE_CHANNEL_3 = 4,
    HAL_TIM_ACTIVE_CHANNEL_4 = 8,
} HAL_TIM_ActiveChannel;

typedef struct {
    TIM_TypeDef *Instance;
    TIM_Base_InitTypeDef Init;
    HAL_TIM_ActiveChannel Channel;
    HAL_LockTypeDef Lock;
    __IO HAL_TIM_StateTypeDef State;
    __IO HAL_TIM_ChannelStateTypeDef ChannelState[4];
} TIM_HandleTypeDef;

#define TIM_CHANNEL_1 0U
#define TIM_CHANNEL_2 4U
#define TIM_CHANNEL_3 8U
#define TIM_CHANNEL_4 12U
#define TIM_COUNTERMODE_UP 0U
#define TIM_CLOCKDIVISION_DIV1 0U
#define TIM_AUTORELOAD_PRELOAD_DISABLE 0U
#define TIM_AUTORELOAD_PRELOAD_ENABLE TIM_CR1_ARPE
#define TIM_OCMODE_FORCED_INACTIVE 0x40U
#define TIM_OCMODE_FORCED_ACTIVE 0x50U
#define TIM_OCMODE_PWM1 0x60U
#define TIM_OCMODE_PWM2 0x70U
#define TIM_OCPOLARITY_HIGH 0U
#define TIM_OCPOLARITY_LOW TIM_CCER_CC1P
#define TIM_OCNPOLARITY_HIGH 0U
#define TIM_OCFAST_DISABLE 0U
#define TIM_OCFAST_ENABLE TIM_CCMR1_OC1FE
#define TIM_OCIDLESTATE_RESET 0U
#define TIM_OCNIDLESTATE_RESET 0U
#define TIM_CLOCKSOURCE_INTERNAL 0x1000U
#define TIM_TRGO_RESET 0U
#define TIM_TRGO_UPDATE 0x20U
#define TIM_TRGO2_RESET 0U
#define TIM_MASTERSLAVEMODE_DISABLE 0U
#define TIM_FLAG_UPDATE TIM_SR_UIF
#define TIM_IT_UPDATE TIM_DIER_UIE
#define TIM_FLAG_CC1 TIM_SR_CC1IF
#define TIM_IT_CC1 TIM_DIER_CC1IE
#define TIM_FLAG_CC2 TIM_SR_CC2IF
#define TIM_IT_CC2 TIM_DIER_CC2IE
#define TIM_FLAG_CC3 TIM_SR_CC3IF
#define TIM_IT_CC3 TIM_DIER_CC3IE
#define TIM_FLAG_CC4 TIM_SR_CC4IF
#define TIM_IT_CC4 TIM_DIER_CC4IE
#define TIM_EVENTSOURCE_UPDATE TIM_EGR_UG

#define __HAL_TIM_ENABLE(h) SET_BIT((h)->Instance->CR1, TIM_CR1_CEN)
#define __HAL_TIM_DISABLE(h) \
    ((h)->Instance->CCER & 0x1111 ? 0 : CLEAR_BIT((h)->Instance->CR1, TIM_CR1_CEN))
#define __HAL_TIM_URS_ENABLE(h) SET_BIT((h)->Instance->CR1, TIM_CR1_URS)
#define __HAL_TIM_URS_DISABLE(h) CLEAR_BIT((h)->Instance->CR1, TIM_CR1_URS)
#define __HAL_TIM_UIFREMAP_ENABLE(h) SET_BIT((h)->Instance->CR1, TIM_CR1_UIFREMAP)
#define __HAL_TIM_GET_UIFCPY(count) ((count) & TIM_CNT_UIFCPY)
#define __HAL_TIM_ENABLE_IT(h, sources) SET_BIT((h)->Instance->DIER, sources)
#define __HAL_TIM_DISABLE_IT(h, sources) CLEAR_BIT((h)->Instance->DIER, sources)
#define __HAL_TIM_GET_IT_SOURCE(h, source) HAL_IS_BIT_SET((h)->Instance->DIER, source)
#define __HAL_TIM_GET_FLAG(h, flags) HAL_IS_BIT_SET((h)->Instance->SR, flags)
#define __HAL_TIM_CLEAR_FLAG(h, flags) ((h)->Instance->SR = ~(flags))
#define __HAL_TIM_CLEAR_IT __HAL_TIM_CLEAR_FLAG
#define __HAL_TIM_SET_PRESCALER(h, value) ((h)->Instance->PSC = (value))
#define __HAL_TIM_GET_COUNTER(h) ((h)->Instance->CNT)
#define __HAL_TIM_SET_COUNTER(h, value) ((h)->Instance->CNT = (value))
#define __HAL_TIM_GET_AUTORELOAD(h) ((h)->Instance->ARR)
#define __HAL_TIM_SET_AUTORELOAD(h, value) ((h)->Instance->ARR = (h)->Init.Period = (value))
#define __HAL_TIM_GET_COMPARE(h, channel) ((&(h)->Instance->CCR1)[(channel) / 4])
#define __HAL_TIM_SET_COMPARE(h, channel, value) (__HAL_TIM_GET_COMPARE(h, channel) = (value))
#define __HAL_TIM_ENABLE_OCxPRELOAD(h, channel) \
    SET_BIT((&(h)->Instance->CCMR1)[(channel) / 8], TIM_CCMR1_OC1PE << (channel) % 8 * 2)
#define __HAL_TIM_DISABLE_OCxPRELOAD(h, channel) \
    CLEAR_BIT((&(h)->Instance->CCMR1)[(channel) / 8], TIM_CCMR1_OC1PE << (channel) % 8 * 2)

HAL_StatusTypeDef HAL_TIM_Base_Init(TIM_HandleTypeDef *htim);
HAL_StatusTypeDef HAL_TIM_Base_Start(TIM_HandleTypeDef *htim);
HAL_StatusTypeDef HAL_TIM_Base_Stop(TIM_HandleTypeDef *htim);
HAL_StatusTypeDef HAL_TIM_Base_Start_IT(TIM_HandleTypeDef *htim);
HAL_StatusTypeDef HAL_TIM_Base_Stop_IT(TIM_HandleTypeDef *htim);
HAL_StatusTypeDef HAL_TIM_PWM_Init(TIM_HandleTypeDef *htim);
HAL_StatusTypeDef HAL_TIM_PWM_DeInit(TIM_HandleTypeDef *htim);
HAL_StatusTypeDef HAL_TIM_PWM_Start(TIM_HandleTypeDef *htim, uint32_t Channel);
HAL_StatusTypeDef HAL_TIM_PWM_Start_IT(TIM_HandleTypeDef *htim, uint32_t Channel);
HAL_StatusTypeDef HAL_TIM_PWM_Stop(TIM_HandleTypeDef *htim, uint32_t Channel);
HAL_StatusTypeDef HAL_TIM_PWM_ConfigChannel(TIM_HandleTypeDef *, const TIM_OC_InitTypeDef *,
                                            uint32_t Channel);
HAL_StatusTypeDef HAL_TIM_ConfigClockSource(TIM_HandleTypeDef *, const TIM_ClockConfigTypeDef *);
HAL_StatusTypeDef HAL_TIMEx_MasterConfigSynchronization(TIM_HandleTypeDef *,
                                                        const TIM_MasterConfigTypeDef *);
HAL_StatusTypeDef HAL_TIM_GenerateEvent(TIM_HandleTypeDef *htim, uint32_t EventSource);
void HAL_TIM_IRQHandler(TIM_HandleTypeDef *htim);

void HAL_TIM_Base_MspInit(TIM_HandleTypeDef *htim);
void HAL_TIM_PWM_MspInit(TIM_HandleTypeDef *htim);
void HAL_TIM_OC_DelayElapsedCallback(TIM_HandleTypeDef *htim);
void HAL_TIM_PWM_PulseFinishedCallback(TIM_HandleTypeDef *htim);
void HAL_TIM_PeriodElapsedCallback(TIM_HandleTypeDef *htim);
