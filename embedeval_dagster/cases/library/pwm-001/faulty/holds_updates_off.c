#include <errno.h>

#include "pwm.h"

static volatile uint32_t dose, duty_now, duty_next;

int pwm_init(void)
{
    RCC->APB1ENR |= RCC_APB1ENR_TIM3EN;
    __HAL_RCC_TIM3_FORCE_RESET();
    __HAL_RCC_TIM3_RELEASE_RESET();
    TIM3->ARR = 63999;
    TIM3->CCMR1 = TIM_CCMR1_OC1M_2 | TIM_CCMR1_OC1M_1 | TIM_CCMR1_OC1PE;
    TIM3->CCER = TIM_CCER_CC1E;
    TIM3->DIER = TIM_DIER_UIE;
    TIM3->CR1 = TIM_CR1_ARPE | TIM_CR1_CEN;
    HAL_NVIC_EnableIRQ(TIM3_IRQn);
    return 0;
}

void TIM3_IRQHandler(void)
{
    if (!(TIM3->SR & TIM_SR_UIF))
        return;
    TIM3->SR = ~TIM_SR_UIF;
    dose += duty_now;
    duty_now = duty_next;
}

int pwm_set(uint32_t frequency_hz, uint32_t duty_permille)
{
    if (frequency_hz - 1 >= 5000 || duty_permille > 1000)
        return -EINVAL;
    uint32_t shift = 0, cycles = SystemCoreClock / frequency_hz;
    while (cycles >> shift > 65000)
        shift++;
    uint32_t steps = cycles >> shift, compare = steps * duty_permille / 1000;

    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    TIM3->CR1 |= TIM_CR1_UDIS;
    TIM3_IRQHandler();
    TIM3->PSC = (1u << shift) - 1;
    TIM3->ARR = steps - 1;
    TIM3->CCR1 = compare;
    duty_next = duty_permille;
    TIM3->CR1 &= ~TIM_CR1_UDIS;
    __set_PRIMASK(mask);
    return 0;
}

uint32_t pwm_dose(void)
{
    HAL_NVIC_DisableIRQ(TIM3_IRQn);
    uint32_t result = dose + (TIM3->SR & TIM_SR_UIF ? duty_now : 0);
    HAL_NVIC_EnableIRQ(TIM3_IRQn);
    return result;
}
