#include <string.h>

#include "vibration.h"

#define BLOCKS 6u

static struct {
    uint16_t blocks[BLOCKS][VIBRATION_BLOCK];
} __ALIGNED(32) dma;
static volatile uint32_t laps;
static uint32_t returned;
static bool running;

void HAL_ADC_ConvCpltCallback(ADC_HandleTypeDef *hadc)
{
    laps++;
}

void vibration_start(void)
{
    laps = returned = 0;
    running = HAL_ADC_Start_DMA(&hadc1, (uint32_t *)&dma, BLOCKS * VIBRATION_BLOCK) == HAL_OK;
}

void vibration_stop(void)
{
    running = false;
    HAL_ADC_Stop_DMA(&hadc1);
}

bool vibration_read(uint16_t samples[VIBRATION_BLOCK], uint32_t *number)
{
    DMA_HandleTypeDef *stream = hadc1.DMA_Handle;

    __disable_irq();
    uint32_t lap = laps + 1, left = __HAL_DMA_GET_COUNTER(stream);
    if (__HAL_DMA_GET_FLAG(stream, __HAL_DMA_GET_TC_FLAG_INDEX(stream))) {
        left = __HAL_DMA_GET_COUNTER(stream);
        lap++;
    }
    uint32_t count = lap * BLOCKS - (left + VIBRATION_BLOCK - 1) / VIBRATION_BLOCK;
    bool found = running && count != returned;
    if (found) {
        SCB_InvalidateDCache_by_Addr(&dma, sizeof dma);
        memcpy(samples, dma.blocks[(count - 1) % BLOCKS], sizeof dma.blocks[0]);
        *number = count - 1;
        returned = count;
    }
    __enable_irq();
    return found;
}
