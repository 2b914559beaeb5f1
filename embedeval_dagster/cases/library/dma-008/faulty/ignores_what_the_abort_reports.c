#include <errno.h>
#include <stdbool.h>

#include "FreeRTOS.h"
#include "task.h"
#include "tx.h"

#define RING 256u
#define FLUSHERS 3
#define SLOT 1

static uint8_t ring[RING] __ALIGNED(32);
static bool begins_message[RING];
static uint32_t queued, sent_total;
static bool running;
static struct flusher {
    TaskHandle_t task;
    uint32_t target;
    int result;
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

static bool is_decided_now(struct flusher *flusher)
{
    if (!flusher->task || flusher->result != -ETIMEDOUT)
        return false;
    if ((int32_t)(sent_total - flusher->target) >= 0)
        flusher->result = 0;
    else if ((int32_t)(flusher->target - queued) > 0)
        flusher->result = -ECANCELED;
    return flusher->result != -ETIMEDOUT;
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
        for (size_t i = 0; i < length; i++) {
            begins_message[queued % RING] = i == 0;
            ring[queued++ % RING] = ((const uint8_t *)data)[i];
        }
        if (!running)
            start_next();
        result = 0;
    }
    taskEXIT_CRITICAL();
    return result;
}

void tx_discard(void)
{
    int sent = 0;

    taskENTER_CRITICAL();
    while (running && (sent = tx_dma_abort()) < 0) {
        /* It has just ended: let its interrupt report the count. */
        taskEXIT_CRITICAL();
        taskENTER_CRITICAL();
    }
    uint32_t end = sent_total;
    while (end != queued && !begins_message[end % RING])
        end++;
    queued = end;
    start_next();
    for (int i = 0; i < FLUSHERS; i++)
        if (is_decided_now(&flushers[i]))
            xTaskNotifyGiveIndexed(flushers[i].task, SLOT);
    taskEXIT_CRITICAL();
}

void tx_dma_done(size_t sent)
{
    BaseType_t woken = pdFALSE;

    sent_total += sent;
    start_next();
    for (int i = 0; i < FLUSHERS; i++)
        if (is_decided_now(&flushers[i]))
            vTaskNotifyGiveIndexedFromISR(flushers[i].task, SLOT, &woken);
    portYIELD_FROM_ISR(woken);
}

int tx_flush(uint32_t timeout_ms)
{
    struct flusher *self = flushers;
    int result = 0;

    taskENTER_CRITICAL();
    if (sent_total != queued) {
        while (self->task)
            self++;
        *self = (struct flusher){xTaskGetCurrentTaskHandle(), queued, -ETIMEDOUT};
        taskEXIT_CRITICAL();
        ulTaskNotifyTakeIndexed(SLOT, pdTRUE, pdMS_TO_TICKS(timeout_ms));
        taskENTER_CRITICAL();
        self->task = NULL;
        result = self->result;
        ulTaskNotifyValueClearIndexed(NULL, SLOT, ~0u);
    }
    taskEXIT_CRITICAL();
    return result;
}
