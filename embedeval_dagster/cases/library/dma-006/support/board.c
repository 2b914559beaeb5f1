#include "vibration.h"

ADC_HandleTypeDef hadc1 = {
    .Instance = ADC1,
    .Init.ExternalTrigConvEdge = ADC_EXTERNALTRIGCONVEDGE_RISING,
};
static DMA_HandleTypeDef stream = {
    .Instance = DMA2_Stream0,
    .Init = {.MemDataAlignment = DMA_MDATAALIGN_HALFWORD, .Mode = DMA_CIRCULAR},
};

__attribute__((section(".keep"))) void DMA2_Stream0_IRQHandler(void)
{
    HAL_DMA_IRQHandler(&stream);
}

__attribute__((constructor)) static void board_init(void)
{
    HAL_DMA_Init(&stream);
    __HAL_LINKDMA(&hadc1, DMA_Handle, stream);
    HAL_NVIC_EnableIRQ(DMA2_Stream0_IRQn);
}
