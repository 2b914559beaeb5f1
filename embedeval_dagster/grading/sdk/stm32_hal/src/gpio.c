#include <stm32f7xx_hal.h>

void HAL_GPIO_Init(GPIO_TypeDef *port, GPIO_InitTypeDef *init)
{
    for (uint32_t pins = init->Pin & 0xFFFF; pins; pins &= pins - 1) {
        unsigned pin = __builtin_ctz(pins), mode = init->Mode & 3;
        if (mode == GPIO_MODE_OUTPUT_PP || mode == GPIO_MODE_AF_PP)
            MODIFY_REG(port->OTYPER, 1U << pin, (init->Mode >> 4 & 1) << pin);
        MODIFY_REG(port->PUPDR, 3U << 2 * pin, init->Pull << 2 * pin);
        MODIFY_REG(port->MODER, 3U << 2 * pin, mode << 2 * pin);
    }
}

void HAL_GPIO_DeInit(GPIO_TypeDef *port, uint32_t pins)
{
    HAL_GPIO_Init(port, &(GPIO_InitTypeDef){.Pin = pins});
}

GPIO_PinState HAL_GPIO_ReadPin(GPIO_TypeDef *port, uint16_t pins)
{
    return (port->IDR & pins) != 0;
}

void HAL_GPIO_WritePin(GPIO_TypeDef *port, uint16_t pins, GPIO_PinState state)
{
    port->BSRR = state ? pins : (uint32_t)pins << 16;
}

void HAL_GPIO_TogglePin(GPIO_TypeDef *port, uint16_t pins)
{
    uint32_t high = port->ODR & pins;
    port->BSRR = high << 16 | (pins ^ high);
}
