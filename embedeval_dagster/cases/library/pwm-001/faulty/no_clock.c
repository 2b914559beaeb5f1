#include <errno.h>

#include "pwm.h"

static TIM_HandleTypeDef timer = {
    .Instance = TIM3,
    .Init = {.Period = 63999, .AutoReloadPreload = TIM_AUTORELOAD_PRELOAD_ENABLE},
};

int pwm_init(void)
{
    TIM_OC_InitTypeDef channel = {.OCMode = TIM_OCMODE_PWM1, .OCPolarity = TIM_OCPOLARITY_HIGH};

    if (HAL_TIM_PWM_Init(&timer) != HAL_OK ||
        HAL_TIM_PWM_ConfigChannel(&timer, &channel, TIM_CHANNEL_1) != HAL_OK ||
        HAL_TIM_PWM_Start(&timer, TIM_CHANNEL_1) != HAL_OK)
        return -EIO;
    return 0;
}

int pwm_set(uint32_t frequency_hz, uint32_t duty_permille)
{
    if (frequency_hz < 1 || frequency_hz > 50000 || duty_permille > 1000)
        return -EINVAL;
    uint32_t cycles = 64000000 / frequency_hz, divisor = cycles / 65535 + 1;
    uint32_t steps = cycles / divisor;

    TIM3->CR1 |= TIM_CR1_UDIS;
    __HAL_TIM_SET_PRESCALER(&timer, divisor - 1);
    __HAL_TIM_SET_AUTORELOAD(&timer, steps - 1);
    __HAL_TIM_SET_COMPARE(&timer, TIM_CHANNEL_1, (steps * duty_permille + 500) / 1000);
    TIM3->CR1 &= ~TIM_CR1_UDIS;
    return 0;
}
