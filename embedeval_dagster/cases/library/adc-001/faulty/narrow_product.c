#include <errno.h>

#include "battery.h"

static int convert(uint32_t channel)
{
    ADC_ChannelConfTypeDef config = {
        .Channel = channel,
        .Rank = ADC_REGULAR_RANK_1,
        .SamplingTime = ADC_SAMPLETIME_480CYCLES,
    };
    int result = -1;

    if (HAL_ADC_ConfigChannel(&hadc1, &config) == HAL_OK && HAL_ADC_Start(&hadc1) == HAL_OK &&
        HAL_ADC_PollForConversion(&hadc1, 5) == HAL_OK)
        result = HAL_ADC_GetValue(&hadc1);
    HAL_ADC_Stop(&hadc1);
    return result;
}

int battery_read_mv(uint32_t *millivolts)
{
    int reference = convert(ADC_CHANNEL_VREFINT);
    if (reference <= 0)
        return -EIO;
    uint32_t supply = 3300u * VREFINT_CAL / reference;
    if (supply < 2000 || supply > 4000)
        return -EIO;

    HAL_GPIO_WritePin(GPIOB, GPIO_PIN_1, GPIO_PIN_SET);
    HAL_Delay(3);
    int raw = convert(ADC_CHANNEL_3);
    HAL_GPIO_WritePin(GPIOB, GPIO_PIN_1, GPIO_PIN_RESET);
    if (raw < 0)
        return -EIO;
    *millivolts = raw * supply * 900 / (4095 * 220);
    return 0;
}
