#include <string.h>

#include "link.h"

#define SLOTS 5

static ALIGN_32BYTES(uint8_t slots[SLOTS][64]);
static volatile uint8_t lengths[SLOTS], filling, oldest, discard;

void link_start(void)
{
    HAL_UART_AbortReceive(&huart2);
    /* Started in steps, so that an IDLE flag that is already set is kept. */
    HAL_UART_Receive_DMA(&huart2, slots[filling], sizeof slots[0]);
    huart2.ReceptionType = HAL_UART_RECEPTION_TOIDLE;
    __HAL_UART_ENABLE_IT(&huart2, UART_IT_IDLE);
    __HAL_DMA_DISABLE_IT(huart2.hdmarx, DMA_IT_HT);
}

void HAL_UART_ErrorCallback(UART_HandleTypeDef *huart)
{
    __HAL_UART_CLEAR_FLAG(huart, UART_CLEAR_FEF | UART_CLEAR_NEF | UART_CLEAR_OREF);
    discard = 1;
    link_start();
}

void HAL_UARTEx_RxEventCallback(UART_HandleTypeDef *huart, uint16_t Size)
{
    if (huart->Instance != USART2)
        return;
    if (huart->RxEventType == HAL_UART_RXEVENT_TC) {
        discard = 1;
        return;
    }
    if (!discard && Size <= LINK_MAX_FRAME && (filling + 1) % SLOTS != oldest) {
        lengths[filling] = Size;
        filling = (filling + 1) % SLOTS;
    }
    discard = 0;
    link_start();
}

size_t link_receive(uint8_t *frame)
{
    if (oldest == filling)
        return 0;
    size_t length = lengths[oldest];
    SCB_InvalidateDCache_by_Addr(slots[oldest], length);
    memcpy(frame, slots[oldest], length);
    __DSB();
    oldest = (oldest + 1) % SLOTS;
    return length;
}
