#include <stm32f7xx_hal.h>

__weak void HAL_TIM_Base_MspInit(TIM_HandleTypeDef *tim) {}
__weak void HAL_TIM_PWM_MspInit(TIM_HandleTypeDef *tim) {}
__weak void HAL_TIM_OC_DelayElapsedCallback(TIM_HandleTypeDef *tim) {}
__weak void HAL_TIM_PWM_PulseFinishedCallback(TIM_HandleTypeDef *tim) {}
__weak void HAL_TIM_PeriodElapsedCallback(TIM_HandleTypeDef *tim) {}

static HAL_StatusTypeDef init(TIM_HandleTypeDef *tim, void (*msp_init)(TIM_HandleTypeDef *))
{
    if (tim->State == HAL_TIM_STATE_RESET)
        msp_init(tim);
    MODIFY_REG(tim->Instance->CR1, TIM_CR1_ARPE, tim->Init.AutoReloadPreload);
    tim->Instance->ARR = tim->Init.Period;
    tim->Instance->PSC = tim->Init.Prescaler;
    tim->Instance->EGR = TIM_EGR_UG;
    __HAL_TIM_CLEAR_FLAG(tim, TIM_FLAG_UPDATE);
    for (unsigned i = 0; i < 4; i++)
        tim->ChannelState[i] = HAL_TIM_CHANNEL_STATE_READY;
    tim->State = HAL_TIM_STATE_READY;
    return HAL_OK;
}

HAL_StatusTypeDef HAL_TIM_Base_Init(TIM_HandleTypeDef *t) { return init(t, HAL_TIM_Base_MspInit); }
HAL_StatusTypeDef HAL_TIM_PWM_Init(TIM_HandleTypeDef *t) { return init(t, HAL_TIM_PWM_MspInit); }

HAL_StatusTypeDef HAL_TIM_Base_Start(TIM_HandleTypeDef *tim)
{
    if (tim->State != HAL_TIM_STATE_READY)
        return HAL_ERROR;
    tim->State = HAL_TIM_STATE_BUSY;
    __HAL_TIM_ENABLE(tim);
    return HAL_OK;
}

HAL_StatusTypeDef HAL_TIM_Base_Start_IT(TIM_HandleTypeDef *tim)
{
    if (tim->State == HAL_TIM_STATE_READY)
        __HAL_TIM_ENABLE_IT(tim, TIM_IT_UPDATE);
    return HAL_TIM_Base_Start(tim);
}

HAL_StatusTypeDef HAL_TIM_PWM_ConfigChannel(TIM_HandleTypeDef *tim, const TIM_OC_InitTypeDef *oc,
                                            uint32_t channel)
{
    TIM_TypeDef *regs = tim->Instance;
    uint32_t outputs = regs->CCER, shift = channel % 8 * 2;

    /* As in the real driver, the output is off while its mode changes. */
    regs->CCER = outputs & ~(TIM_CCER_CC1E << channel);
    MODIFY_REG((&regs->CCMR1)[channel / 8], TIM_CCMR1_OC1M << shift, oc->OCMode << shift);
    __HAL_TIM_SET_COMPARE(tim, channel, oc->Pulse);
    regs->CCER = (outputs & ~(TIM_CCER_CC1P << channel)) | oc->OCPolarity << channel;
    __HAL_TIM_ENABLE_OCxPRELOAD(tim, channel);
    return HAL_OK;
}

HAL_StatusTypeDef HAL_TIM_PWM_Start(TIM_HandleTypeDef *tim, uint32_t channel)
{
    if (tim->ChannelState[channel / 4] != HAL_TIM_CHANNEL_STATE_READY)
        return HAL_ERROR;
    tim->ChannelState[channel / 4] = HAL_TIM_CHANNEL_STATE_BUSY;
    tim->Instance->CCER |= TIM_CCER_CC1E << channel;
    __HAL_TIM_ENABLE(tim);
    return HAL_OK;
}

HAL_StatusTypeDef HAL_TIM_PWM_Start_IT(TIM_HandleTypeDef *tim, uint32_t channel)
{
    if (tim->ChannelState[channel / 4] == HAL_TIM_CHANNEL_STATE_READY)
        __HAL_TIM_ENABLE_IT(tim, TIM_IT_CC1 << channel / 4);
    return HAL_TIM_PWM_Start(tim, channel);
}

HAL_StatusTypeDef HAL_TIM_PWM_Stop(TIM_HandleTypeDef *tim, uint32_t channel)
{
    tim->Instance->CCER &= ~(TIM_CCER_CC1E << channel);
    __HAL_TIM_DISABLE(tim);
    tim->ChannelState[channel / 4] = HAL_TIM_CHANNEL_STATE_READY;
    return HAL_OK;
}

/* The internal clock is the only source on offer, and no timer listens to the trigger output. */
HAL_StatusTypeDef HAL_TIM_ConfigClockSource(TIM_HandleTypeDef *tim,
                                            const TIM_ClockConfigTypeDef *config)
{
    tim->State = HAL_TIM_STATE_READY;
    return config->ClockSource == TIM_CLOCKSOURCE_INTERNAL ? HAL_OK : HAL_ERROR;
}

HAL_StatusTypeDef HAL_TIMEx_MasterConfigSynchronization(TIM_HandleTypeDef *tim,
                                                        const TIM_MasterConfigTypeDef *config)
{
    tim->Instance->CR2 = config->MasterOutputTrigger;
    return HAL_OK;
}

HAL_StatusTypeDef HAL_TIM_GenerateEvent(TIM_HandleTypeDef *tim, uint32_t source)
{
    tim->Instance->EGR = source;
    return HAL_OK;
}

void HAL_TIM_IRQHandler(TIM_HandleTypeDef *tim)
{
    uint32_t due = tim->Instance->SR & tim->Instance->DIER;

    for (uint32_t flag = TIM_SR_CC1IF; flag <= TIM_SR_CC4IF; flag <<= 1) {
        if (due & flag) {
            __HAL_TIM_CLEAR_FLAG(tim, flag);
            tim->Channel = flag >> 1;
            HAL_TIM_OC_DelayElapsedCallback(tim);
            HAL_TIM_PWM_PulseFinishedCallback(tim);
            tim->Channel = HAL_TIM_ACTIVE_CHANNEL_CLEARED;
        }
    }
    if (due & TIM_SR_UIF) {
        __HAL_TIM_CLEAR_FLAG(tim, TIM_FLAG_UPDATE);
        HAL_TIM_PeriodElapsedCallback(tim);
    }
}
