/* One regular channel at a time, by polling or by DMA. */
#include <stm32f7xx_hal.h>

__weak void HAL_ADC_ConvCpltCallback(ADC_HandleTypeDef *adc) {}
__weak void HAL_ADC_ConvHalfCpltCallback(ADC_HandleTypeDef *adc) {}
__weak void HAL_ADC_ErrorCallback(ADC_HandleTypeDef *adc) {}

HAL_StatusTypeDef HAL_ADC_ConfigChannel(ADC_HandleTypeDef *adc, ADC_ChannelConfTypeDef *config)
{
    __IO uint32_t *times = config->Channel > 9 ? &adc->Instance->SMPR1 : &adc->Instance->SMPR2;
    unsigned shift = config->Channel % 10 * 3;

    MODIFY_REG(*times, 7U << shift, config->SamplingTime << shift);
    if (config->Rank == ADC_REGULAR_RANK_1)
        adc->Instance->SQR3 = config->Channel;
    if (config->Channel == ADC_CHANNEL_VREFINT)
        ADC->CCR |= ADC_CCR_TSVREFE;
    return HAL_OK;
}

HAL_StatusTypeDef HAL_ADC_Start(ADC_HandleTypeDef *adc)
{
    __HAL_ADC_ENABLE(adc);
    adc->State = HAL_ADC_STATE_REG_BUSY;
    adc->ErrorCode = HAL_ADC_ERROR_NONE;
    __HAL_ADC_CLEAR_FLAG(adc, ADC_FLAG_EOC | ADC_FLAG_OVR);
    if (adc->Init.ExternalTrigConvEdge == ADC_EXTERNALTRIGCONVEDGE_NONE)
        adc->Instance->CR2 |= ADC_CR2_SWSTART;
    return HAL_OK;
}

HAL_StatusTypeDef HAL_ADC_Stop(ADC_HandleTypeDef *adc)
{
    __HAL_ADC_DISABLE(adc);
    adc->State = HAL_ADC_STATE_READY;
    return HAL_OK;
}

HAL_StatusTypeDef HAL_ADC_PollForConversion(ADC_HandleTypeDef *adc, uint32_t timeout)
{
    uint32_t began = HAL_GetTick();

    while (!__HAL_ADC_GET_FLAG(adc, ADC_FLAG_EOC)) {
        if ((timeout == 0 || HAL_GetTick() - began > timeout) &&
            !__HAL_ADC_GET_FLAG(adc, ADC_FLAG_EOC)) {
            adc->State |= HAL_ADC_STATE_TIMEOUT;
            return HAL_TIMEOUT;
        }
    }
    __HAL_ADC_CLEAR_FLAG(adc, ADC_FLAG_EOC | ADC_FLAG_STRT);
    adc->State = HAL_ADC_STATE_READY | HAL_ADC_STATE_REG_EOC;
    return HAL_OK;
}

static void on_half(DMA_HandleTypeDef *dma) { HAL_ADC_ConvHalfCpltCallback(dma->Parent); }
static void on_full(DMA_HandleTypeDef *dma) { HAL_ADC_ConvCpltCallback(dma->Parent); }

HAL_StatusTypeDef HAL_ADC_Start_DMA(ADC_HandleTypeDef *adc, uint32_t *data, uint32_t count)
{
    adc->DMA_Handle->XferHalfCpltCallback = on_half;
    adc->DMA_Handle->XferCpltCallback = on_full;
    adc->Instance->CR2 |= ADC_CR2_DMA;
    /* As in the real driver, a stream that is already busy goes unreported. */
    HAL_DMA_Start_IT(adc->DMA_Handle, 0, (uint32_t)data, count);
    return HAL_ADC_Start(adc);
}

HAL_StatusTypeDef HAL_ADC_Stop_DMA(ADC_HandleTypeDef *adc)
{
    HAL_ADC_Stop(adc);
    adc->Instance->CR2 &= ~ADC_CR2_DMA;
    return adc->DMA_Handle->State == HAL_DMA_STATE_BUSY ? HAL_DMA_Abort(adc->DMA_Handle) : HAL_OK;
}

uint32_t HAL_ADC_GetValue(ADC_HandleTypeDef *adc) { return adc->Instance->DR; }
uint32_t HAL_ADC_GetState(ADC_HandleTypeDef *adc) { return adc->State; }
uint32_t HAL_ADC_GetError(ADC_HandleTypeDef *adc) { return adc->ErrorCode; }
