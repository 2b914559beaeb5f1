#include "io.h"

void io_init(void)
{
    RCC->AHB1ENR |= RCC_AHB1ENR_GPIOBEN | RCC_AHB1ENR_GPIOCEN;
    GPIOB->BSRR = 1u << 4 | 1u << 7;
    GPIOB->OTYPER |= 1u << 7;
    MODIFY_REG(GPIOB->MODER, 3u << 8 | 3u << 14, 1u << 8 | 1u << 14);
    MODIFY_REG(GPIOC->PUPDR, 3u << 4, 1u << 4);
}

void io_set_relay(bool on)
{
    MODIFY_REG(GPIOB->ODR, 1u << 4, on ? 0 : 1u << 4);
}

void io_reset_modem(void)
{
    GPIOB->BSRR = 1u << 23;
    uint32_t began = HAL_GetTick();
    while (HAL_GetTick() - began <= 10)
        __NOP();
    GPIOB->BSRR = 1u << 7;
}

bool io_door_open(void)
{
    return GPIOC->IDR & 1u << 2;
}
