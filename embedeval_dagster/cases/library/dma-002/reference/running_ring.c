#include <stdbool.h>
#include <string.h>

#include "link.h"

#define DEPTH 4u

static uint8_t ring[64] __ALIGNED(32);
static size_t position;
static struct frame {
    size_t length;
    uint8_t bytes[LINK_MAX_FRAME];
} building, queue[DEPTH];
static bool spoiled;
static volatile uint32_t head, tail;

void link_start(void)
{
    SCB_InvalidateDCache_by_Addr(ring, sizeof ring);
    HAL_UARTEx_ReceiveToIdle_DMA(&huart2, ring, sizeof ring);
    /* The reception then never ends. Error flags stay set until the frame is over. */
    __HAL_UART_DISABLE_IT(&huart2, UART_IT_ERR);
}

void HAL_UARTEx_RxEventCallback(UART_HandleTypeDef *huart, uint16_t size)
{
    SCB_InvalidateDCache_by_Addr(ring, sizeof ring);
    for (; position != size % sizeof ring; position = (position + 1) % sizeof ring) {
        if (building.length == LINK_MAX_FRAME)
            spoiled = true;
        else
            building.bytes[building.length++] = ring[position];
    }
    if (HAL_UARTEx_GetRxEventType(huart) != HAL_UART_RXEVENT_IDLE)
        return;
    spoiled |= (huart->Instance->ISR & (USART_ISR_FE | USART_ISR_NE)) != 0;
    __HAL_UART_CLEAR_FLAG(huart, UART_CLEAR_FEF | UART_CLEAR_NEF);
    if (building.length && !spoiled && head - tail < DEPTH) {
        queue[head % DEPTH] = building;
        head++;
    }
    building.length = 0;
    spoiled = false;
}

size_t link_receive(uint8_t *frame)
{
    if (head == tail)
        return 0;
    __DMB();
    size_t length = queue[tail % DEPTH].length;
    memcpy(frame, queue[tail % DEPTH].bytes, length);
    __DMB();
    tail++;
    return length;
}
