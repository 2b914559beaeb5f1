#include <errno.h>

#include "FreeRTOS.h"
#include "task.h"
#include "tx.h"

#define RING 256u
#define FLUSHERS 3
#define SLOT 1

static uint8_t ring[RING] __ALIGNED(32);
static uint32_t queued, sent_total;
static int running;
static struct {
    TaskHandle_t task;
    uint32_t target;
} flushers[FLUSHERS];

static void start_next(void)
{
    uint32_t at = sent_total % RING;
    uint32_t length = configMIN(configMIN(queued - sent_total, RING - at), TX_DMA_MAX);

    running = length > 0;
    if (running) {
        SCB_CleanDCache_by_Addr(ring, RING);
        tx_dma_start(&ring[at], length);
    }
}

static int reached(uint32_t target)
{
    return (int32_t)(sent_total - target) >= 0;
}

int tx_init(void)
{
    return 0;
}

int tx_write(const void *data, size_t length)
{
    int result = -ENOSPC;

    taskENTER_CRITICAL();
    if (length <= TX_CAPACITY - (queued - sent_total)) {
        for (size_t i = 0; i < length; i++)
            ring[queued++ % RING] = ((const uint8_t *)data)[i];
        if (!running)
            start_next();
        result = 0;
    }
    taskEXIT_CRITICAL();
    return result;
}

void tx_dma_done(size_t sent)
{
    BaseType_t woken = pdFALSE;

    sent_total += sent;
    start_next();
    for (int i = 0; i < FLUSHERS; i++)
        if (flushers[i].task && reached(flushers[i].target))
            vTaskNotifyGiveIndexedFromISR(flushers[i].task, SLOT, &woken);
    portYIELD_FROM_ISR(woken);
}

int tx_flush(uint32_t timeout_ms)
{
    int place = 0;

    taskENTER_CRITICAL();
    uint32_t target = queued;
    if (!reached(target)) {
        while (flushers[place].task)
            place++;
        flushers[place].task = xTaskGetCurrentTaskHandle();
        flushers[place].target = target;
        taskEXIT_CRITICAL();
        ulTaskNotifyTakeIndexed(SLOT, pdTRUE, pdMS_TO_TICKS(timeout_ms));
        taskENTER_CRITICAL();
        flushers[place].task = NULL;
        ulTaskNotifyValueClearIndexed(NULL, SLOT, ~0u);
    }
    int result = reached(target) ? 0 : -ETIMEDOUT;
    taskEXIT_CRITICAL();
    return result;
}
