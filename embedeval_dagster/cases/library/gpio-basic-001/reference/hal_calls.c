#include "io.h"

void io_init(void)
{
    __HAL_RCC_GPIOB_CLK_ENABLE();
    __HAL_RCC_GPIOC_CLK_ENABLE();
    HAL_GPIO_WritePin(GPIOB, GPIO_PIN_4 | GPIO_PIN_7, GPIO_PIN_SET);
    HAL_GPIO_Init(GPIOB, &(GPIO_InitTypeDef){.Pin = GPIO_PIN_4, .Mode = GPIO_MODE_OUTPUT_PP});
    HAL_GPIO_Init(GPIOB, &(GPIO_InitTypeDef){.Pin = GPIO_PIN_7, .Mode = GPIO_MODE_OUTPUT_OD});
    HAL_GPIO_Init(GPIOC, &(GPIO_InitTypeDef){.Pin = GPIO_PIN_2, .Pull = GPIO_PULLUP});
}

void io_set_relay(bool on)
{
    HAL_GPIO_WritePin(GPIOB, GPIO_PIN_4, on ? GPIO_PIN_RESET : GPIO_PIN_SET);
}

void io_reset_modem(void)
{
    HAL_GPIO_WritePin(GPIOB, GPIO_PIN_7, GPIO_PIN_RESET);
    HAL_Delay(10);
    HAL_GPIO_WritePin(GPIOB, GPIO_PIN_7, GPIO_PIN_SET);
}

bool io_door_open(void)
{
    return HAL_GPIO_ReadPin(GPIOC, GPIO_PIN_2) == GPIO_PIN_SET;
}
