#include <stm32f7xx_hal.h>

#define SOURCES (DMA_IT_TC | DMA_IT_HT | DMA_IT_TE | DMA_IT_DME)

static void stop(DMA_HandleTypeDef *dma)
{
    CLEAR_BIT(dma->Instance->CR, SOURCES | DMA_SxCR_EN);
    __HAL_DMA_CLEAR_FLAG(dma, 0x3FU << dma->StreamIndex);
    dma->State = HAL_DMA_STATE_READY;
}

HAL_StatusTypeDef HAL_DMA_Init(DMA_HandleTypeDef *dma)
{
    const DMA_InitTypeDef *init = &dma->Init;
    uint32_t address = (uint32_t)dma->Instance, stream = ((address & 0xFF) - 16) / 24;

    dma->StreamBaseAddress = (address & ~0xFFU) + stream / 4 * 4;
    dma->StreamIndex = (stream & 1) * 6 + (stream & 2) * 8;
    stop(dma);
    dma->Instance->CR = init->Channel | init->Direction | init->MemInc | init->Mode |
                        init->PeriphDataAlignment | init->MemDataAlignment | init->Priority;
    dma->ErrorCode = HAL_DMA_ERROR_NONE;
    return HAL_OK;
}

HAL_StatusTypeDef HAL_DMA_DeInit(DMA_HandleTypeDef *dma)
{
    if (dma->State == HAL_DMA_STATE_BUSY)
        return HAL_BUSY;
    dma->Instance->CR = 0;
    dma->State = HAL_DMA_STATE_RESET;
    return HAL_OK;
}

HAL_StatusTypeDef HAL_DMA_Start_IT(DMA_HandleTypeDef *dma, uint32_t from, uint32_t to,
                                   uint32_t count)
{
    if (dma->State != HAL_DMA_STATE_READY)
        return HAL_BUSY;
    dma->State = HAL_DMA_STATE_BUSY;
    dma->ErrorCode = HAL_DMA_ERROR_NONE;
    dma->Instance->NDTR = count;
    dma->Instance->M0AR = dma->Init.Direction == DMA_MEMORY_TO_PERIPH ? from : to;
    __HAL_DMA_CLEAR_FLAG(dma, 0x3FU << dma->StreamIndex);
    dma->Instance->CR |= DMA_SxCR_EN | (dma->XferHalfCpltCallback ? SOURCES : SOURCES & ~DMA_IT_HT);
    return HAL_OK;
}

HAL_StatusTypeDef HAL_DMA_Abort(DMA_HandleTypeDef *dma)
{
    if (dma->State != HAL_DMA_STATE_BUSY) {
        dma->ErrorCode = HAL_DMA_ERROR_NO_XFER;
        return HAL_ERROR;
    }
    stop(dma);
    return HAL_OK;
}

void HAL_DMA_IRQHandler(DMA_HandleTypeDef *dma)
{
    uint32_t control = dma->Instance->CR;
    /* Each flag stands one bit above its enable bit, so these compare with DMA_IT_ values. */
    uint32_t due = __HAL_DMA_GET_FLAG(dma, ~0U) >> dma->StreamIndex >> 1 & control & SOURCES;

    if (due & DMA_IT_TE) {
        dma->ErrorCode |= HAL_DMA_ERROR_TE;
        stop(dma);
        if (dma->XferErrorCallback)
            dma->XferErrorCallback(dma);
        return;
    }
    if (due & DMA_IT_HT) {
        __HAL_DMA_CLEAR_FLAG(dma, __HAL_DMA_GET_HT_FLAG_INDEX(dma));
        if (dma->XferHalfCpltCallback)
            dma->XferHalfCpltCallback(dma);
    }
    if (due & DMA_IT_TC) {
        __HAL_DMA_CLEAR_FLAG(dma, __HAL_DMA_GET_TC_FLAG_INDEX(dma));
        if (!(control & DMA_SxCR_CIRC))
            dma->State = HAL_DMA_STATE_READY;
        if (dma->XferCpltCallback)
            dma->XferCpltCallback(dma);
    }
}

HAL_DMA_StateTypeDef HAL_DMA_GetState(DMA_HandleTypeDef *dma) { return dma->State; }
uint32_t HAL_DMA_GetError(DMA_HandleTypeDef *dma) { return dma->ErrorCode; }
