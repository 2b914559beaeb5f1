#include <errno.h>

#include "pwm.h"

#define GUARD_CYCLES 640u

struct setting {
    uint32_t duty, last_safe_count;
};

static TIM_HandleTypeDef timer = {
    .Instance = TIM3,
    .Init = {.Period = 63999, .AutoReloadPreload = TIM_AUTORELOAD_PRELOAD_ENABLE},
};
static struct setting active, preloaded;
static uint32_t dose;

int pwm_init(void)
{
    TIM_OC_InitTypeDef channel = {.OCMode = TIM_OCMODE_PWM1, .OCPolarity = TIM_OCPOLARITY_HIGH};

    active = preloaded = (struct setting){0, 63999 - GUARD_CYCLES};
    if (HAL_TIM_PWM_Init(&timer) != HAL_OK ||
        HAL_TIM_PWM_ConfigChannel(&timer, &channel, TIM_CHANNEL_1) != HAL_OK)
        return -EIO;
    __HAL_TIM_ENABLE_IT(&timer, TIM_IT_UPDATE);
    HAL_NVIC_EnableIRQ(TIM3_IRQn);
    return HAL_TIM_PWM_Start(&timer, TIM_CHANNEL_1) == HAL_OK ? 0 : -EIO;
}

void TIM3_IRQHandler(void)
{
    if (__HAL_TIM_GET_FLAG(&timer, TIM_FLAG_UPDATE)) {
        __HAL_TIM_CLEAR_FLAG(&timer, TIM_FLAG_UPDATE);
        dose += active.duty;
        active = preloaded;
    }
}

int pwm_set(uint32_t frequency_hz, uint32_t duty_permille)
{
    if (frequency_hz < 1 || frequency_hz > 5000 || duty_permille > 1000)
        return -EINVAL;
    uint32_t cycles = 64000000 / frequency_hz, divisor = cycles / 65535 + 1;
    uint32_t steps = cycles / divisor, pulse = (steps * duty_permille + 500) / 1000;
    struct setting next = {duty_permille, steps - 3 - GUARD_CYCLES / divisor};

    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    TIM3_IRQHandler();
    while (TIM3->CNT > active.last_safe_count) {
    }
    TIM3_IRQHandler();
    __HAL_TIM_SET_PRESCALER(&timer, divisor - 1);
    __HAL_TIM_SET_AUTORELOAD(&timer, steps - 1);
    __HAL_TIM_SET_COMPARE(&timer, TIM_CHANNEL_1, pulse);
    preloaded = next;
    __set_PRIMASK(mask);
    return 0;
}

uint32_t pwm_dose(void)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    TIM3_IRQHandler();
    uint32_t result = dose;
    __set_PRIMASK(mask);
    return result;
}
