#pragma once

#include "stm32f7xx_hal_def.h"

typedef struct {
    uint32_t Channel, Direction, PeriphInc, MemInc, PeriphDataAlignment, MemDataAlignment;
    uint32_t Mode, Priority, FIFOMode, FIFOThreshold, MemBurst, PeriphBurst;
} DMA_InitTypeDef;

typedef enum {
    HAL_DMA_STATE_RESET,
    HAL_DMA_STATE_READY,
    HAL_DMA_STATE_BUSY,
    HAL_DMA_STATE_TIMEOUT,
    HAL_DMA_STATE_ERROR,
    HAL_DMA_STATE_ABORT,
} HAL_DMA_StateTypeDef;

typedef struct __DMA_HandleTypeDef {
    DMA_Stream_TypeDef *Instance;
    DMA_InitTypeDef Init;
    HAL_LockTypeDef Lock;
    __IO HAL_DMA_StateTypeDef State;
    void *Parent;
    void (*XferCpltCallback)(struct __DMA_HandleTypeDef *hdma);
    void (*XferHalfCpltCallback)(struct __DMA_HandleTypeDef *hdma);
    void (*XferErrorCallback)(struct __DMA_HandleTypeDef *hdma);
    void (*XferAbortCallback)(struct __DMA_HandleTypeDef *hdma);
    __IO uint32_t ErrorCode;
    uint32_t StreamBaseAddress, StreamIndex;
} DMA_HandleTypeDef;

#define DMA_CHANNEL_0 0x0U
#define DMA_CHANNEL_1 0x2000000U
#define DMA_CHANNEL_2 0x4000000U
#define DMA_CHANNEL_3 0x6000000U
#define DMA_CHANNEL_4 0x8000000U
#define DMA_CHANNEL_5 0xA000000U
#define DMA_CHANNEL_6 0xC000000U
#define DMA_CHANNEL_7 0xE000000U
#define DMA_PERIPH_TO_MEMORY 0U
#define DMA_MEMORY_TO_PERIPH 0x40U
#define DMA_PINC_DISABLE 0U
#define DMA_MINC_DISABLE 0U
#define DMA_MINC_ENABLE DMA_SxCR_MINC
#define DMA_NORMAL 0U
#define DMA_CIRCULAR DMA_SxCR_CIRC
#define DMA_FIFOMODE_DISABLE 0U
#define DMA_PDATAALIGN_BYTE 0U
#define DMA_PDATAALIGN_HALFWORD 0x800U
#define DMA_PDATAALIGN_WORD 0x1000U
#define DMA_MDATAALIGN_BYTE 0U
#define DMA_MDATAALIGN_HALFWORD 0x2000U
#define DMA_MDATAALIGN_WORD 0x4000U
#define DMA_PRIORITY_LOW 0U
#define DMA_PRIORITY_MEDIUM 0x10000U
#define DMA_PRIORITY_HIGH 0x20000U
#define DMA_PRIORITY_VERY_HIGH 0x30000U
#define DMA_IT_TC DMA_SxCR_TCIE
#define DMA_IT_HT DMA_SxCR_HTIE
#define DMA_IT_TE DMA_SxCR_TEIE
#define DMA_IT_DME DMA_SxCR_DMEIE
#define DMA_FLAG_TEIF0_4 0x08U
#define DMA_FLAG_HTIF0_4 0x10U
#define DMA_FLAG_TCIF0_4 0x20U
#define DMA_FLAG_TEIF1_5 0x200U
#define DMA_FLAG_HTIF1_5 0x400U
#define DMA_FLAG_TCIF1_5 0x800U
#define DMA_FLAG_TEIF2_6 0x80000U
#define DMA_FLAG_HTIF2_6 0x100000U
#define DMA_FLAG_TCIF2_6 0x200000U
#define HAL_DMA_ERROR_NONE 0U
#define HAL_DMA_ERROR_TE 1U
#define HAL_DMA_ERROR_FE 2U
#define HAL_DMA_ERROR_DME 4U
#define HAL_DMA_ERROR_TIMEOUT 0x20U
#define HAL_DMA_ERROR_NO_XFER 0x80U

#define __HAL_DMA_ENABLE(h) SET_BIT((h)->Instance->CR, DMA_SxCR_EN)
#define __HAL_DMA_DISABLE(h) CLEAR_BIT((h)->Instance->CR, DMA_SxCR_EN)
#define __HAL_DMA_ENABLE_IT(h, sources) SET_BIT((h)->Instance->CR, sources)
#define __HAL_DMA_DISABLE_IT(h, sources) CLEAR_BIT((h)->Instance->CR, sources)
#define __HAL_DMA_GET_IT_SOURCE(h, source) READ_BIT((h)->Instance->CR, source)
#define __HAL_DMA_GET_COUNTER(h) ((h)->Instance->NDTR)
#define __HAL_DMA_SET_COUNTER(h, count) ((h)->Instance->NDTR = (uint16_t)(count))
#define __HAL_DMA_GET_FE_FLAG_INDEX(h) (0x01U << (h)->StreamIndex)
#define __HAL_DMA_GET_DME_FLAG_INDEX(h) (0x04U << (h)->StreamIndex)
#define __HAL_DMA_GET_TE_FLAG_INDEX(h) (0x08U << (h)->StreamIndex)
#define __HAL_DMA_GET_HT_FLAG_INDEX(h) (0x10U << (h)->StreamIndex)
#define __HAL_DMA_GET_TC_FLAG_INDEX(h) (0x20U << (h)->StreamIndex)
#define __HAL_DMA_GET_FLAG(h, flags) (((__IO uint32_t *)(h)->StreamBaseAddress)[0] & (flags))
#define __HAL_DMA_CLEAR_FLAG(h, flags) (((__IO uint32_t *)(h)->StreamBaseAddress)[2] = (flags))

HAL_StatusTypeDef HAL_DMA_Init(DMA_HandleTypeDef *hdma);
HAL_StatusTypeDef HAL_DMA_DeInit(DMA_HandleTypeDef *hdma);
HAL_StatusTypeDef HAL_DMA_Start_IT(DMA_HandleTypeDef *hdma, uint32_t SrcAddress,
                                   uint32_t DstAddress, uint32_t DataLength);
HAL_StatusTypeDef HAL_DMA_Abort(DMA_HandleTypeDef *hdma);
HAL_StatusTypeDef HAL_DMA_Abort_IT(DMA_HandleTypeDef *hdma);
void HAL_DMA_IRQHandler(DMA_HandleTypeDef *hdma);
HAL_DMA_StateTypeDef HAL_DMA_GetState(DMA_HandleTypeDef *hdma);
uint32_t HAL_DMA_GetError(DMA_HandleTypeDef *hdma);
