/* The DMA side of the UART driver. Blocking and byte-by-byte transfers are not modelled. */
#include <stm32f7xx_hal.h>

#define LINE_ERRORS (USART_ISR_PE | USART_ISR_FE | USART_ISR_NE | USART_ISR_ORE)

__weak void HAL_UART_TxCpltCallback(UART_HandleTypeDef *uart) {}
__weak void HAL_UART_TxHalfCpltCallback(UART_HandleTypeDef *uart) {}
__weak void HAL_UART_RxCpltCallback(UART_HandleTypeDef *uart) {}
__weak void HAL_UART_RxHalfCpltCallback(UART_HandleTypeDef *uart) {}
__weak void HAL_UART_ErrorCallback(UART_HandleTypeDef *uart) {}
__weak void HAL_UARTEx_RxEventCallback(UART_HandleTypeDef *uart, uint16_t size) {}

/* Stops the stream, if the UART is still using it. */
static void release(UART_HandleTypeDef *uart, uint32_t request, DMA_HandleTypeDef *dma)
{
    if (uart->Instance->CR3 & request) {
        ATOMIC_CLEAR_BIT(uart->Instance->CR3, request);
        HAL_DMA_Abort(dma);
    }
}

static void end_reception(UART_HandleTypeDef *uart)
{
    uint32_t idle = uart->ReceptionType == HAL_UART_RECEPTION_TOIDLE ? USART_CR1_IDLEIE : 0;
    ATOMIC_CLEAR_BIT(uart->Instance->CR1, idle);
    ATOMIC_CLEAR_BIT(uart->Instance->CR3, USART_CR3_EIE);
    uart->RxState = HAL_UART_STATE_READY;
    uart->ReceptionType = HAL_UART_RECEPTION_STANDARD;
}

static void end_transmission(UART_HandleTypeDef *uart)
{
    ATOMIC_CLEAR_BIT(uart->Instance->CR1, USART_CR1_TCIE);
    uart->gState = HAL_UART_STATE_READY;
}

static void on_dma_error(DMA_HandleTypeDef *dma)
{
    UART_HandleTypeDef *uart = dma->Parent;
    if (uart->Instance->CR3 & USART_CR3_DMAT && uart->gState == HAL_UART_STATE_BUSY_TX) {
        uart->TxXferCount = 0;
        end_transmission(uart);
    }
    if (uart->Instance->CR3 & USART_CR3_DMAR && uart->RxState == HAL_UART_STATE_BUSY_RX)
        end_reception(uart);
    uart->ErrorCode |= HAL_UART_ERROR_DMA;
    HAL_UART_ErrorCallback(uart);
}

static void on_half_sent(DMA_HandleTypeDef *dma) { HAL_UART_TxHalfCpltCallback(dma->Parent); }

static void on_all_sent(DMA_HandleTypeDef *dma)
{
    UART_HandleTypeDef *uart = dma->Parent;
    if (dma->Init.Mode == DMA_CIRCULAR) {
        HAL_UART_TxCpltCallback(uart);
        return;
    }
    uart->TxXferCount = 0;
    ATOMIC_CLEAR_BIT(uart->Instance->CR3, USART_CR3_DMAT);
    ATOMIC_SET_BIT(uart->Instance->CR1, USART_CR1_TCIE);
}

static void on_half_received(DMA_HandleTypeDef *dma)
{
    UART_HandleTypeDef *uart = dma->Parent;
    uart->RxEventType = HAL_UART_RXEVENT_HT;
    if (uart->ReceptionType == HAL_UART_RECEPTION_TOIDLE)
        HAL_UARTEx_RxEventCallback(uart, uart->RxXferSize / 2);
    else
        HAL_UART_RxHalfCpltCallback(uart);
}

static void on_all_received(DMA_HandleTypeDef *dma)
{
    UART_HandleTypeDef *uart = dma->Parent;
    HAL_UART_RxTypeTypeDef type = uart->ReceptionType;
    if (dma->Init.Mode != DMA_CIRCULAR) {
        uart->RxXferCount = 0;
        ATOMIC_CLEAR_BIT(uart->Instance->CR3, USART_CR3_DMAR);
        end_reception(uart);
    }
    uart->RxEventType = HAL_UART_RXEVENT_TC;
    if (type == HAL_UART_RECEPTION_TOIDLE)
        HAL_UARTEx_RxEventCallback(uart, uart->RxXferSize);
    else
        HAL_UART_RxCpltCallback(uart);
}

static void on_idle(UART_HandleTypeDef *uart)
{
    uint16_t left = __HAL_DMA_GET_COUNTER(uart->hdmarx), size = uart->RxXferSize;
    int circular = uart->hdmarx->Init.Mode == DMA_CIRCULAR;

    if (left == 0 || (left == size && !circular))
        return;
    if (left < size)
        uart->RxXferCount = left;
    if (!circular) {
        end_reception(uart);
        release(uart, USART_CR3_DMAR, uart->hdmarx);
    }
    uart->RxEventType = HAL_UART_RXEVENT_IDLE;
    HAL_UARTEx_RxEventCallback(uart, left == size ? size : size - left);
}

static void on_line_error(UART_HandleTypeDef *uart, uint32_t flags)
{
    __HAL_UART_CLEAR_FLAG(uart, flags);
    uart->ErrorCode |= (flags & USART_ISR_FE ? HAL_UART_ERROR_FE : 0) |
                       (flags & USART_ISR_NE ? HAL_UART_ERROR_NE : 0) |
                       (flags & USART_ISR_ORE ? HAL_UART_ERROR_ORE : 0);
    /* With DMA, every line error ends the reception. Without it, only an overrun does. */
    int fatal = uart->Instance->CR3 & USART_CR3_DMAR || flags & USART_ISR_ORE;
    if (fatal) {
        end_reception(uart);
        release(uart, USART_CR3_DMAR, uart->hdmarx);
        uart->RxXferCount = 0;
    }
    HAL_UART_ErrorCallback(uart);
    if (!fatal)
        uart->ErrorCode = HAL_UART_ERROR_NONE;
}

void HAL_UART_IRQHandler(UART_HandleTypeDef *uart)
{
    uint32_t flags = uart->Instance->ISR, cr1 = uart->Instance->CR1, cr3 = uart->Instance->CR3;

    if (flags & LINE_ERRORS && cr3 & USART_CR3_EIE) {
        on_line_error(uart, flags & LINE_ERRORS);
    } else if (flags & cr1 & USART_ISR_IDLE && uart->ReceptionType == HAL_UART_RECEPTION_TOIDLE) {
        __HAL_UART_CLEAR_IDLEFLAG(uart);
        if (cr3 & USART_CR3_DMAR)
            on_idle(uart);
    } else if (flags & cr1 & USART_ISR_TC) {
        end_transmission(uart);
        HAL_UART_TxCpltCallback(uart);
    }
}

HAL_StatusTypeDef HAL_UART_Init(UART_HandleTypeDef *uart)
{
    uart->Instance->CR1 |= USART_CR1_UE | USART_CR1_RE | USART_CR1_TE;
    uart->ErrorCode = HAL_UART_ERROR_NONE;
    uart->gState = uart->RxState = HAL_UART_STATE_READY;
    uart->ReceptionType = HAL_UART_RECEPTION_STANDARD;
    return HAL_OK;
}

HAL_StatusTypeDef HAL_UART_Transmit_DMA(UART_HandleTypeDef *uart, const uint8_t *data,
                                        uint16_t size)
{
    if (uart->gState != HAL_UART_STATE_READY)
        return HAL_BUSY;
    if (!data || !size)
        return HAL_ERROR;
    uart->pTxBuffPtr = data;
    uart->TxXferSize = uart->TxXferCount = size;
    uart->ErrorCode = HAL_UART_ERROR_NONE;
    uart->gState = HAL_UART_STATE_BUSY_TX;
    uart->hdmatx->XferHalfCpltCallback = on_half_sent;
    uart->hdmatx->XferCpltCallback = on_all_sent;
    uart->hdmatx->XferErrorCallback = on_dma_error;
    if (HAL_DMA_Start_IT(uart->hdmatx, (uint32_t)data, 0, size) != HAL_OK) {
        uart->ErrorCode = HAL_UART_ERROR_DMA;
        uart->gState = HAL_UART_STATE_READY;
        return HAL_ERROR;
    }
    __HAL_UART_CLEAR_FLAG(uart, UART_CLEAR_TCF);
    ATOMIC_SET_BIT(uart->Instance->CR3, USART_CR3_DMAT);
    return HAL_OK;
}

static HAL_StatusTypeDef receive(UART_HandleTypeDef *uart, uint8_t *data, uint16_t size,
                                 HAL_UART_RxTypeTypeDef type)
{
    if (uart->RxState != HAL_UART_STATE_READY)
        return HAL_BUSY;
    if (!data || !size)
        return HAL_ERROR;
    uart->ReceptionType = type;
    uart->RxEventType = HAL_UART_RXEVENT_TC;
    uart->pRxBuffPtr = data;
    uart->RxXferSize = size;
    uart->ErrorCode = HAL_UART_ERROR_NONE;
    uart->RxState = HAL_UART_STATE_BUSY_RX;
    uart->hdmarx->XferHalfCpltCallback = on_half_received;
    uart->hdmarx->XferCpltCallback = on_all_received;
    uart->hdmarx->XferErrorCallback = on_dma_error;
    if (HAL_DMA_Start_IT(uart->hdmarx, 0, (uint32_t)data, size) != HAL_OK) {
        uart->ErrorCode = HAL_UART_ERROR_DMA;
        uart->RxState = HAL_UART_STATE_READY;
        return HAL_ERROR;
    }
    ATOMIC_SET_BIT(uart->Instance->CR3, USART_CR3_EIE | USART_CR3_DMAR);
    return HAL_OK;
}

HAL_StatusTypeDef HAL_UART_Receive_DMA(UART_HandleTypeDef *uart, uint8_t *data, uint16_t size)
{
    return receive(uart, data, size, HAL_UART_RECEPTION_STANDARD);
}

HAL_StatusTypeDef HAL_UARTEx_ReceiveToIdle_DMA(UART_HandleTypeDef *uart, uint8_t *data,
                                               uint16_t size)
{
    HAL_StatusTypeDef status = receive(uart, data, size, HAL_UART_RECEPTION_TOIDLE);
    if (status != HAL_OK)
        return status;
    /* An error flag that was already set has ended the reception by now. */
    if (uart->ReceptionType != HAL_UART_RECEPTION_TOIDLE)
        return HAL_ERROR;
    __HAL_UART_CLEAR_IDLEFLAG(uart);
    ATOMIC_SET_BIT(uart->Instance->CR1, USART_CR1_IDLEIE);
    return HAL_OK;
}

HAL_StatusTypeDef HAL_UART_AbortTransmit(UART_HandleTypeDef *uart)
{
    release(uart, USART_CR3_DMAT, uart->hdmatx);
    uart->TxXferCount = 0;
    end_transmission(uart);
    return HAL_OK;
}

HAL_StatusTypeDef HAL_UART_AbortReceive(UART_HandleTypeDef *uart)
{
    end_reception(uart);
    release(uart, USART_CR3_DMAR, uart->hdmarx);
    uart->RxXferCount = 0;
    __HAL_UART_CLEAR_FLAG(uart, LINE_ERRORS);
    __HAL_UART_FLUSH_DRREGISTER(uart);
    return HAL_OK;
}

HAL_StatusTypeDef HAL_UART_Abort(UART_HandleTypeDef *uart)
{
    HAL_UART_AbortTransmit(uart);
    uart->ErrorCode = HAL_UART_ERROR_NONE;
    return HAL_UART_AbortReceive(uart);
}

HAL_StatusTypeDef HAL_UART_DMAStop(UART_HandleTypeDef *uart)
{
    if (uart->Instance->CR3 & USART_CR3_DMAT && uart->gState == HAL_UART_STATE_BUSY_TX)
        HAL_UART_AbortTransmit(uart);
    if (uart->Instance->CR3 & USART_CR3_DMAR && uart->RxState == HAL_UART_STATE_BUSY_RX) {
        release(uart, USART_CR3_DMAR, uart->hdmarx);
        end_reception(uart);
    }
    return HAL_OK;
}

uint32_t HAL_UARTEx_GetRxEventType(const UART_HandleTypeDef *uart) { return uart->RxEventType; }
uint32_t HAL_UART_GetState(const UART_HandleTypeDef *uart) { return uart->gState | uart->RxState; }
uint32_t HAL_UART_GetError(const UART_HandleTypeDef *uart) { return uart->ErrorCode; }
