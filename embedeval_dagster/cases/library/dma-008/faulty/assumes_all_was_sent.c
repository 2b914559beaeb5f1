#include <errno.h>

#include "FreeRTOS.h"
#include "event_groups.h"
#include "semphr.h"
#include "stream_buffer.h"
#include "tx.h"

static StreamBufferHandle_t stream;
static QueueHandle_t completions;
static SemaphoreHandle_t lock;
static EventGroupHandle_t progress;
static uint64_t queued, sent_total;
static EventBits_t bits_in_use;

static void send_forever(void *unused)
{
    static uint8_t chunk[TX_DMA_MAX] __ALIGNED(32);

    for (;;) {
        size_t length = xStreamBufferReceive(stream, chunk, sizeof chunk, portMAX_DELAY), sent;

        SCB_CleanDCache_by_Addr(chunk, sizeof chunk);
        for (size_t at = 0; at < length; at += sent) {
            tx_dma_start(chunk + at, length - at);
            xQueueReceive(completions, &sent, portMAX_DELAY);
            sent = length;
            xSemaphoreTake(lock, portMAX_DELAY);
            sent_total += sent;
            xEventGroupSetBits(progress, bits_in_use);
            xSemaphoreGive(lock);
        }
    }
}

int tx_init(void)
{
    stream = xStreamBufferCreate(TX_CAPACITY, 1);
    completions = xQueueCreate(1, sizeof(size_t));
    lock = xSemaphoreCreateMutex();
    progress = xEventGroupCreate();
    configASSERT(stream && completions && lock && progress);
    return xTaskCreate(send_forever, "tx", 128, NULL, 7, NULL) == pdPASS ? 0 : -ENOMEM;
}

int tx_write(const void *data, size_t length)
{
    xSemaphoreTake(lock, portMAX_DELAY);
    int result = length > TX_CAPACITY - (queued - sent_total) ? -ENOSPC : 0;
    if (result == 0 && length)
        queued += xStreamBufferSend(stream, data, length, 0);
    xSemaphoreGive(lock);
    return result;
}

void tx_dma_done(size_t sent)
{
    BaseType_t woken = pdFALSE;

    xQueueSendFromISR(completions, &sent, &woken);
    portYIELD_FROM_ISR(woken);
}

int tx_flush(uint32_t timeout_ms)
{
    TickType_t left = pdMS_TO_TICKS(timeout_ms);
    TimeOut_t timeout;

    vTaskSetTimeOutState(&timeout);
    xSemaphoreTake(lock, portMAX_DELAY);
    uint64_t target = queued;
    EventBits_t bit = ~bits_in_use & (bits_in_use + 1);
    bits_in_use |= bit;
    while (sent_total < target && !xTaskCheckForTimeOut(&timeout, &left)) {
        xSemaphoreGive(lock);
        xEventGroupWaitBits(progress, bit, pdTRUE, pdTRUE, left);
        xSemaphoreTake(lock, portMAX_DELAY);
    }
    int result = sent_total < target ? -ETIMEDOUT : 0;
    bits_in_use &= ~bit;
    xSemaphoreGive(lock);
    return result;
}
