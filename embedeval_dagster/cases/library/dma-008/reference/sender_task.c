#include <errno.h>
#include <stdbool.h>
#include <string.h>

#include "FreeRTOS.h"
#include "event_groups.h"
#include "semphr.h"
#include "tx.h"

enum { KICK = -1, DISCARD = -2, FLUSHERS = 3 };

static QueueHandle_t events;
static SemaphoreHandle_t lock;
static EventGroupHandle_t outcomes;
static uint8_t bytes[TX_CAPACITY], lengths[TX_CAPACITY];
static size_t used, messages, awaited[FLUSHERS];
static bool begun, running, flushing[FLUSHERS];

static void finish_flush(int flusher, bool sent)
{
    awaited[flusher] = 0;
    xEventGroupSetBits(outcomes, (sent ? 1u : 2u) << 2 * flusher);
}

static void account(size_t sent)
{
    running = false;
    if (!sent)
        return;
    used -= sent;
    memmove(bytes, bytes + sent, used);
    lengths[0] -= sent;
    begun = lengths[0] != 0;
    if (!begun)
        memmove(lengths, lengths + 1, --messages);
    for (int i = 0; i < FLUSHERS; i++)
        if (awaited[i] && (awaited[i] -= sent) == 0)
            finish_flush(i, true);
}

static void discard(void)
{
    int sent = running ? tx_dma_abort() : 0;

    while (sent < 0)
        xQueueReceive(events, &sent, portMAX_DELAY);
    account(sent);
    messages = begun;
    used = begun ? lengths[0] : 0;
    for (int i = 0; i < FLUSHERS; i++)
        if (awaited[i] > used)
            finish_flush(i, false);
}

/* No caller outranks it, so an event is dealt with before its sender goes on. */
static void serve(void *unused)
{
    static uint8_t chunk[TX_DMA_MAX] __ALIGNED(32);

    for (;;) {
        int event;

        xQueueReceive(events, &event, portMAX_DELAY);
        xSemaphoreTake(lock, portMAX_DELAY);
        if (event == DISCARD)
            discard();
        else if (event != KICK)
            account(event);
        if (used && !running) {
            size_t length = configMIN(lengths[0], TX_DMA_MAX);

            memcpy(chunk, bytes, length);
            SCB_CleanDCache_by_Addr(chunk, sizeof chunk);
            running = true;
            tx_dma_start(chunk, length);
        }
        xSemaphoreGive(lock);
    }
}

static void post(int event)
{
    xQueueSend(events, &event, portMAX_DELAY);
}

int tx_init(void)
{
    events = xQueueCreate(16, sizeof(int));
    lock = xSemaphoreCreateMutex();
    outcomes = xEventGroupCreate();
    configASSERT(events && lock && outcomes);
    return xTaskCreate(serve, "tx", 128, NULL, 7, NULL) == pdPASS ? 0 : -ENOMEM;
}

int tx_write(const void *data, size_t length)
{
    xSemaphoreTake(lock, portMAX_DELAY);
    int result = length > TX_CAPACITY - used ? -ENOSPC : 0;
    bool idle = !running;
    if (result == 0 && length) {
        memcpy(bytes + used, data, length);
        used += length;
        lengths[messages++] = length;
    }
    xSemaphoreGive(lock);
    if (idle)
        post(KICK);
    return result;
}

void tx_discard(void)
{
    post(DISCARD);
    taskYIELD();
}

void tx_dma_done(size_t sent)
{
    BaseType_t woken = pdFALSE;
    int event = sent;

    xQueueSendToFrontFromISR(events, &event, &woken);
    portYIELD_FROM_ISR(woken);
}

int tx_flush(uint32_t timeout_ms)
{
    int place = 0, result = 0;

    xSemaphoreTake(lock, portMAX_DELAY);
    if (used) {
        while (flushing[place])
            place++;
        flushing[place] = true;
        awaited[place] = used;
        xSemaphoreGive(lock);
        xEventGroupWaitBits(outcomes, 3u << 2 * place, pdFALSE, pdFALSE, pdMS_TO_TICKS(timeout_ms));
        xSemaphoreTake(lock, portMAX_DELAY);
        EventBits_t bits = xEventGroupClearBits(outcomes, 3u << 2 * place) >> 2 * place;
        result = bits & 1 ? 0 : bits & 2 ? -ECANCELED : -ETIMEDOUT;
        flushing[place] = false;
        awaited[place] = 0;
    }
    xSemaphoreGive(lock);
    return result;
}
