#include <errno.h>
#include <stdbool.h>

#include "battery.h"

static bool average(uint32_t channel, uint32_t sampling, float *mean)
{
    ADC_ChannelConfTypeDef config = {channel, 1, sampling, 0};
    uint32_t sum = 0;

    HAL_ADC_ConfigChannel(&hadc1, &config);
    for (int i = 0; i < 4; i++) {
        uint32_t began = HAL_GetTick();
        HAL_ADC_Start(&hadc1);
        while (!__HAL_ADC_GET_FLAG(&hadc1, ADC_FLAG_EOC))
            if (HAL_GetTick() - began > 2)
                return false;
        sum += hadc1.Instance->DR;
    }
    *mean = sum / 4.0f;
    return true;
}

int battery_read_mv(uint32_t *millivolts)
{
    float divided, reference;

    GPIOB->BSRR = GPIO_PIN_1;
    HAL_Delay(4);
    bool done = average(ADC_CHANNEL_3, ADC_SAMPLETIME_144CYCLES, &divided) &&
                average(ADC_CHANNEL_VREFINT, ADC_SAMPLETIME_480CYCLES, &reference);
    GPIOB->BSRR = GPIO_PIN_1 << 16;
    __HAL_ADC_DISABLE(&hadc1);

    float scale = 3300.0f * VREFINT_CAL;
    if (!done || reference * 2000 > scale || reference * 4000 < scale)
        return -EIO;
    *millivolts = scale / reference * divided / 4095 * 900 / 220 + 0.5f;
    return 0;
}
