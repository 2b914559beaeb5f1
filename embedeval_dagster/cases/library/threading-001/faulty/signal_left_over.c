#include <errno.h>
#include <stdbool.h>
#include <string.h>

#include "FreeRTOS.h"
#include "rpc.h"
#include "semphr.h"

#define OCCUPANCY (pdMS_TO_TICKS(100) + 1)

static struct slot {
    enum { FREE, QUEUED, SENT } state;
    UBaseType_t priority;
    const uint8_t *request;
    uint8_t *reply;
    size_t length, capacity;
    int result;
    SemaphoreHandle_t done;
} slots[RPC_MAX_CALLS];
static struct slot *owners[RPC_TAGS];
static bool occupied[RPC_TAGS];
static TickType_t sent_at[RPC_TAGS];
static SemaphoreHandle_t lock;
static TaskHandle_t dispatcher;

static void finish(struct slot *slot, int result)
{
    slot->result = result;
    xSemaphoreGive(slot->done);
}

static struct slot *most_urgent(void)
{
    struct slot *best = NULL;

    for (struct slot *slot = slots; slot < slots + RPC_MAX_CALLS; slot++)
        if (slot->state == QUEUED && (!best || slot->priority > best->priority))
            best = slot;
    return best;
}

static void dispatch(void *unused)
{
    for (;;) {
        TickType_t wait = portMAX_DELAY;
        struct slot *slot;

        xSemaphoreTake(lock, portMAX_DELAY);
        for (int tag = 0; tag < RPC_TAGS && wait && (slot = most_urgent()); tag++) {
            TickType_t age = xTaskGetTickCount() - sent_at[tag];

            if (occupied[tag] && age < OCCUPANCY) {
                wait = configMIN(wait, OCCUPANCY - age);
                continue;
            }
            int error = link_send(tag, slot->request, slot->length);
            slot->state = SENT;
            sent_at[tag] = xTaskGetTickCount();
            occupied[tag] = !error;
            owners[tag] = slot;
            if (error)
                finish(slot, error);
            wait = 0;
        }
        xSemaphoreGive(lock);
        ulTaskNotifyTake(pdTRUE, wait);
    }
}

int rpc_init(void)
{
    lock = xSemaphoreCreateMutex();
    configASSERT(lock);
    for (int i = 0; i < RPC_MAX_CALLS; i++) {
        slots[i].done = xSemaphoreCreateBinary();
        configASSERT(slots[i].done);
    }
    return xTaskCreate(dispatch, "rpc", 192, NULL, 7, &dispatcher) == pdPASS ? 0 : -ENOMEM;
}

int rpc_call(const uint8_t *request, size_t length, uint8_t *reply, size_t capacity,
             uint32_t timeout_ms)
{
    struct slot *slot = slots;

    xSemaphoreTake(lock, portMAX_DELAY);
    while (slot->state != FREE)
        slot++;
    *slot = (struct slot){QUEUED, uxTaskBasePriorityGet(NULL), request, reply, length, capacity,
                          -ETIMEDOUT, slot->done};
    xTaskNotifyGive(dispatcher);
    xSemaphoreGive(lock);
    xSemaphoreTake(slot->done, pdMS_TO_TICKS(timeout_ms));

    xSemaphoreTake(lock, portMAX_DELAY);
    int result = slot->result;
    for (int tag = 0; tag < RPC_TAGS; tag++)
        if (owners[tag] == slot)
            owners[tag] = NULL;
    slot->state = FREE;
    xSemaphoreGive(lock);
    return result;
}

void rpc_on_reply(uint8_t tag, const uint8_t *data, size_t length)
{
    xSemaphoreTake(lock, portMAX_DELAY);
    struct slot *slot = owners[tag];
    if (slot && length <= slot->capacity)
        memcpy(slot->reply, data, length);
    if (slot)
        finish(slot, length <= slot->capacity ? (int)length : -EMSGSIZE);
    owners[tag] = NULL;
    occupied[tag] = false;
    xTaskNotifyGive(dispatcher);
    xSemaphoreGive(lock);
}
