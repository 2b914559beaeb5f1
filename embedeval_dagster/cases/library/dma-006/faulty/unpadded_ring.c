#include <string.h>

#include "vibration.h"

static uint16_t ring[2 * VIBRATION_BLOCK] __ALIGNED(32);
static volatile uint32_t completed;
static uint32_t returned;

void HAL_ADC_ConvHalfCpltCallback(ADC_HandleTypeDef *hadc)
{
    completed++;
}

void HAL_ADC_ConvCpltCallback(ADC_HandleTypeDef *hadc)
{
    completed++;
}

void vibration_start(void)
{
    HAL_ADC_Start_DMA(&hadc1, (uint32_t *)ring, 2 * VIBRATION_BLOCK);
}

void vibration_stop(void)
{
    HAL_ADC_Stop_DMA(&hadc1);
    completed = returned = 0;
}

bool vibration_read(uint16_t samples[VIBRATION_BLOCK], uint32_t *number)
{
    if (completed == returned)
        return false;
    do {
        returned = completed;
        SCB_InvalidateDCache_by_Addr(ring, sizeof ring);
        memcpy(samples, ring + (returned - 1) % 2 * VIBRATION_BLOCK, 2 * VIBRATION_BLOCK);
        __DMB();
    } while (returned != completed);
    *number = returned - 1;
    return true;
}
