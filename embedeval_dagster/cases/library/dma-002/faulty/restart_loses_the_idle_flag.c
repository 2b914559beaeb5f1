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
    position = 0;
    SCB_InvalidateDCache_by_Addr(ring, sizeof ring);
    HAL_UARTEx_ReceiveToIdle_DMA(&huart2, ring, sizeof ring);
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
    if (building.length && !spoiled && head - tail < DEPTH) {
        queue[head % DEPTH] = building;
        head++;
    }
    building.length = 0;
    spoiled = false;
}

void HAL_UART_ErrorCallback(UART_HandleTypeDef *huart)
{
    spoiled = true;
    link_start();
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
