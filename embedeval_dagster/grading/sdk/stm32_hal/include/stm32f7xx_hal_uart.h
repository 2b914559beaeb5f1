#pragma once

#include "stm32f7xx_hal_dma.h"

typedef struct {
    uint32_t BaudRate, WordLength, StopBits, Parity, Mode, HwFlowCtl, OverSampling, OneBitSampling;
} UART_InitTypeDef;
typedef uint32_t HAL_UART_StateTypeDef, HAL_UART_RxTypeTypeDef, HAL_UART_RxEventTypeTypeDef;

typedef struct __UART_HandleTypeDef {
    USART_TypeDef *Instance;
    UART_InitTypeDef Init;
    const uint8_t *pTxBuffPtr;
    uint16_t TxXferSize;
    __IO uint16_t TxXferCount;
    uint8_t *pRxBuffPtr;
    uint16_t RxXferSize;
    __IO uint16_t RxXferCount;
    __IO HAL_UART_RxTypeTypeDef ReceptionType;
    __IO HAL_UART_RxEventTypeTypeDef RxEventType;
    DMA_HandleTypeDef *hdmatx, *hdmarx;
    HAL_LockTypeDef Lock;
    __IO HAL_UART_StateTypeDef gState, RxState;
    __IO uint32_t ErrorCode;
} UART_HandleTypeDef;

#define HAL_UART_STATE_RESET 0U
#define HAL_UART_STATE_READY 0x20U
#define HAL_UART_STATE_BUSY 0x24U
#define HAL_UART_STATE_BUSY_TX 0x21U
#define HAL_UART_STATE_BUSY_RX 0x22U
#define HAL_UART_STATE_BUSY_TX_RX 0x23U
#define HAL_UART_STATE_TIMEOUT 0xA0U
#define HAL_UART_STATE_ERROR 0xE0U
#define HAL_UART_ERROR_NONE 0U
#define HAL_UART_ERROR_PE 1U
#define HAL_UART_ERROR_NE 2U
#define HAL_UART_ERROR_FE 4U
#define HAL_UART_ERROR_ORE 8U
#define HAL_UART_ERROR_DMA 0x10U
#define HAL_UART_ERROR_RTO 0x20U
#define HAL_UART_RECEPTION_STANDARD 0U
#define HAL_UART_RECEPTION_TOIDLE 1U
#define HAL_UART_RXEVENT_TC 0U
#define HAL_UART_RXEVENT_HT 1U
#define HAL_UART_RXEVENT_IDLE 2U
#define UART_FLAG_PE USART_ISR_PE
#define UART_FLAG_FE USART_ISR_FE
#define UART_FLAG_NE USART_ISR_NE
#define UART_FLAG_ORE USART_ISR_ORE
#define UART_FLAG_IDLE USART_ISR_IDLE
#define UART_FLAG_RXNE USART_ISR_RXNE
#define UART_FLAG_TC USART_ISR_TC
#define UART_FLAG_TXE USART_ISR_TXE
#define UART_CLEAR_PEF USART_ICR_PECF
#define UART_CLEAR_FEF USART_ICR_FECF
#define UART_CLEAR_NEF USART_ICR_NCF
#define UART_CLEAR_OREF USART_ICR_ORECF
#define UART_CLEAR_IDLEF USART_ICR_IDLECF
#define UART_CLEAR_RTOF USART_ICR_RTOCF
#define UART_CLEAR_TCF USART_ICR_TCCF
#define UART_RXDATA_FLUSH_REQUEST USART_RQR_RXFRQ
/* Bits 7:5 name the control register, and bits 4:0 the bit in it. */
#define UART_IT_PE 0x0028U
#define UART_IT_TXE 0x0727U
#define UART_IT_TC 0x0626U
#define UART_IT_RXNE 0x0525U
#define UART_IT_IDLE 0x0424U
#define UART_IT_ERR 0x0060U

#define UART_IT_REGISTER_(h, source) (&(h)->Instance->CR1)[((source) >> 5 & 7) - 1]
#define __HAL_UART_ENABLE_IT(h, source) SET_BIT(UART_IT_REGISTER_(h, source), 1U << ((source) & 31))
#define __HAL_UART_DISABLE_IT(h, source) \
    CLEAR_BIT(UART_IT_REGISTER_(h, source), 1U << ((source) & 31))
#define __HAL_UART_GET_IT_SOURCE(h, source) (UART_IT_REGISTER_(h, source) >> ((source) & 31) & 1)
#define __HAL_UART_GET_FLAG(h, flags) HAL_IS_BIT_SET((h)->Instance->ISR, flags)
#define __HAL_UART_CLEAR_FLAG(h, flags) ((h)->Instance->ICR = (flags))
#define __HAL_UART_CLEAR_IT __HAL_UART_CLEAR_FLAG
#define __HAL_UART_CLEAR_PEFLAG(h) __HAL_UART_CLEAR_FLAG(h, UART_CLEAR_PEF)
#define __HAL_UART_CLEAR_FEFLAG(h) __HAL_UART_CLEAR_FLAG(h, UART_CLEAR_FEF)
#define __HAL_UART_CLEAR_NEFLAG(h) __HAL_UART_CLEAR_FLAG(h, UART_CLEAR_NEF)
#define __HAL_UART_CLEAR_OREFLAG(h) __HAL_UART_CLEAR_FLAG(h, UART_CLEAR_OREF)
#define __HAL_UART_CLEAR_IDLEFLAG(h) __HAL_UART_CLEAR_FLAG(h, UART_CLEAR_IDLEF)
#define __HAL_UART_SEND_REQ(h, request) ((h)->Instance->RQR = (request))
#define __HAL_UART_FLUSH_DRREGISTER(h) __HAL_UART_SEND_REQ(h, UART_RXDATA_FLUSH_REQUEST)
#define __HAL_UART_ENABLE(h) SET_BIT((h)->Instance->CR1, USART_CR1_UE)
#define __HAL_UART_DISABLE(h) CLEAR_BIT((h)->Instance->CR1, USART_CR1_UE)

HAL_StatusTypeDef HAL_UART_Init(UART_HandleTypeDef *huart);
HAL_StatusTypeDef HAL_UART_DeInit(UART_HandleTypeDef *huart);
HAL_StatusTypeDef HAL_UART_DMAStop(UART_HandleTypeDef *huart);
HAL_StatusTypeDef HAL_UART_DMAPause(UART_HandleTypeDef *huart);
HAL_StatusTypeDef HAL_UART_DMAResume(UART_HandleTypeDef *huart);
HAL_StatusTypeDef HAL_UART_Abort(UART_HandleTypeDef *huart);
HAL_StatusTypeDef HAL_UART_AbortTransmit(UART_HandleTypeDef *huart);
HAL_StatusTypeDef HAL_UART_AbortReceive(UART_HandleTypeDef *huart);
HAL_StatusTypeDef HAL_UART_Abort_IT(UART_HandleTypeDef *huart);
HAL_StatusTypeDef HAL_UART_AbortTransmit_IT(UART_HandleTypeDef *huart);
HAL_StatusTypeDef HAL_UART_AbortReceive_IT(UART_HandleTypeDef *huart);
HAL_StatusTypeDef HAL_UART_Transmit(UART_HandleTypeDef *, const uint8_t *, uint16_t, uint32_t);
HAL_StatusTypeDef HAL_UART_Receive(UART_HandleTypeDef *, uint8_t *, uint16_t, uint32_t);
HAL_StatusTypeDef HAL_UART_Transmit_IT(UART_HandleTypeDef *, const uint8_t *, uint16_t);
HAL_StatusTypeDef HAL_UART_Receive_IT(UART_HandleTypeDef *, uint8_t *, uint16_t);
HAL_StatusTypeDef HAL_UARTEx_ReceiveToIdle_IT(UART_HandleTypeDef *, uint8_t *, uint16_t);
HAL_StatusTypeDef HAL_UART_Transmit_DMA(UART_HandleTypeDef *, const uint8_t *, uint16_t);
HAL_StatusTypeDef HAL_UART_Receive_DMA(UART_HandleTypeDef *, uint8_t *, uint16_t);
HAL_StatusTypeDef HAL_UARTEx_ReceiveToIdle_DMA(UART_HandleTypeDef *, uint8_t *, uint16_t);
HAL_UART_RxEventTypeTypeDef HAL_UARTEx_GetRxEventType(const UART_HandleTypeDef *huart);
HAL_UART_StateTypeDef HAL_UART_GetState(const UART_HandleTypeDef *huart);
uint32_t HAL_UART_GetError(const UART_HandleTypeDef *huart);
void HAL_UART_IRQHandler(UART_HandleTypeDef *huart);

void HAL_UART_TxCpltCallback(UART_HandleTypeDef *huart);
void HAL_UART_TxHalfCpltCallback(UART_HandleTypeDef *huart);
void HAL_UART_RxCpltCallback(UART_HandleTypeDef *huart);
void HAL_UART_RxHalfCpltCallback(UART_HandleTypeDef *huart);
void HAL_UART_ErrorCallback(UART_HandleTypeDef *huart);
void HAL_UARTEx_RxEventCallback(UART_HandleTypeDef *huart, uint16_t Size);
