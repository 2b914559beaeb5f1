#include <string.h>

#include "vibration.h"

#define BLOCKS 6u
#define RING (BLOCKS * VIBRATION_BLOCK)

static uint16_t ring[304] __ALIGNED(32);
static volatile uint32_t halves;
static uint32_t returned;
static bool running;

void HAL_ADC_ConvHalfCpltCallback(ADC_HandleTypeDef *hadc)
{
    halves++;
}

void HAL_ADC_ConvCpltCallback(ADC_HandleTypeDef *hadc)
{
    halves++;
}

void vibration_start(void)
{
    halves = returned = 0;
    running = true;
    HAL_ADC_Start_DMA(&hadc1, (uint32_t *)ring, RING);
}

void vibration_stop(void)
{
    HAL_ADC_Stop_DMA(&hadc1);
    running = false;
}

static uint32_t completed(void)
{
    uint32_t seen, position;
    do {
        seen = halves;
        position = RING - __HAL_DMA_GET_COUNTER(hadc1.DMA_Handle);
    } while (seen != halves);
    return seen * (BLOCKS / 2) + (position + seen % 2 * (RING / 2)) % RING / VIBRATION_BLOCK;
}

bool vibration_read(uint16_t samples[VIBRATION_BLOCK], uint32_t *number)
{
    if (!running || completed() == returned)
        return false;
    do {
        returned = completed();
        SCB_InvalidateDCache_by_Addr(ring, sizeof ring);
        memcpy(samples, ring + (returned - 1) % BLOCKS * VIBRATION_BLOCK, 2 * VIBRATION_BLOCK);
        __DMB();
    } while (completed() - returned >= BLOCKS - 1);
    *number = returned - 1;
    return true;
}
