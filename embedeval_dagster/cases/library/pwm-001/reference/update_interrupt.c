#include <errno.h>

#include "pwm.h"

static volatile uint32_t prescaler, reload, compare;

int pwm_init(void)
{
    RCC->APB1ENR |= RCC_APB1ENR_TIM3EN;
    __HAL_RCC_TIM3_FORCE_RESET();
    __HAL_RCC_TIM3_RELEASE_RESET();
    TIM3->ARR = 63999;
    TIM3->CCMR1 = TIM_CCMR1_OC1M_2 | TIM_CCMR1_OC1M_1 | TIM_CCMR1_OC1PE;
    TIM3->CCER = TIM_CCER_CC1E;
    TIM3->CR1 = TIM_CR1_ARPE | TIM_CR1_CEN;
    HAL_NVIC_EnableIRQ(TIM3_IRQn);
    return 0;
}

void TIM3_IRQHandler(void)
{
    TIM3->DIER = 0;
    TIM3->CR1 |= TIM_CR1_UDIS;
    TIM3->PSC = prescaler;
    TIM3->ARR = reload;
    TIM3->CCR1 = compare;
    TIM3->CR1 &= ~TIM_CR1_UDIS;
}

int pwm_set(uint32_t frequency_hz, uint32_t duty_permille)
{
    if (frequency_hz - 1 >= 50000 || duty_permille > 1000)
        return -EINVAL;
    uint32_t divisor = 1;
    while (SystemCoreClock / divisor / frequency_hz > 65000)
        divisor *= 2;
    uint32_t steps = SystemCoreClock / divisor / frequency_hz;

    TIM3->DIER = 0;
    prescaler = divisor - 1;
    reload = steps - 1;
    compare = steps * duty_permille / 1000;
    TIM3->SR = ~TIM_SR_UIF;
    TIM3->DIER = TIM_DIER_UIE;
    return 0;
}
