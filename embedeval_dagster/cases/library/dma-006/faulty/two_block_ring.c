#include <string.h>

#include "vibration.h"

static struct {
    uint16_t halves[2][VIBRATION_BLOCK];
} __ALIGNED(32) dma;
static uint16_t newest[VIBRATION_BLOCK];
static uint32_t count;
static bool unread;

static void collect(unsigned half)
{
    SCB_InvalidateDCache_by_Addr(dma.halves[half], sizeof newest);
    memcpy(newest, dma.halves[half], sizeof newest);
    count++;
    unread = true;
}

void HAL_ADC_ConvHalfCpltCallback(ADC_HandleTypeDef *hadc)
{
    collect(0);
}

void HAL_ADC_ConvCpltCallback(ADC_HandleTypeDef *hadc)
{
    collect(1);
}

void vibration_start(void)
{
    count = 0;
    HAL_ADC_Start_DMA(&hadc1, (uint32_t *)&dma, 2 * VIBRATION_BLOCK);
}

void vibration_stop(void)
{
    HAL_ADC_Stop_DMA(&hadc1);
    unread = false;
}

bool vibration_read(uint16_t samples[VIBRATION_BLOCK], uint32_t *number)
{
    __disable_irq();
    bool found = unread;
    if (found) {
        memcpy(samples, newest, sizeof newest);
        *number = count - 1;
        unread = false;
    }
    __enable_irq();
    return found;
}
