#include <errno.h>
#include <stdbool.h>
#include <string.h>

#include "FreeRTOS.h"
#include "rpc.h"
#include "semphr.h"

static struct slot {
    bool busy, waiting;
    uint8_t tag;
    uint8_t *reply;
    size_t capacity;
    int result;
    SemaphoreHandle_t done;
} slots[RPC_MAX_CALLS];
static SemaphoreHandle_t lock;

int rpc_init(void)
{
    lock = xSemaphoreCreateMutex();
    configASSERT(lock);
    for (int i = 0; i < RPC_MAX_CALLS; i++) {
        slots[i].tag = i;
        slots[i].done = xSemaphoreCreateBinary();
        configASSERT(slots[i].done);
    }
    return 0;
}

int rpc_call(const uint8_t *request, size_t length, uint8_t *reply, size_t capacity,
             uint32_t timeout_ms)
{
    struct slot *slot = slots;

    xSemaphoreTake(lock, portMAX_DELAY);
    while (slot < slots + RPC_MAX_CALLS && slot->busy)
        slot++;
    if (slot == slots + RPC_MAX_CALLS) {
        xSemaphoreGive(lock);
        return -EBUSY;
    }
    slot->busy = slot->waiting = true;
    slot->tag += RPC_MAX_CALLS;
    slot->reply = reply;
    slot->capacity = capacity;
    slot->result = -ETIMEDOUT;
    xSemaphoreGive(lock);

    int error = link_send(slot->tag, request, length);
    if (!error)
        xSemaphoreTake(slot->done, pdMS_TO_TICKS(timeout_ms));

    xSemaphoreTake(lock, portMAX_DELAY);
    int result = error ? error : slot->result;
    slot->busy = slot->waiting = false;
    xSemaphoreGive(lock);
    return result;
}

void rpc_on_reply(uint8_t tag, const uint8_t *data, size_t length)
{
    struct slot *slot = &slots[tag % RPC_MAX_CALLS];

    xSemaphoreTake(lock, portMAX_DELAY);
    if (slot->waiting && slot->tag == tag) {
        slot->waiting = false;
        slot->result = length > slot->capacity ? -EMSGSIZE : (int)length;
        if (slot->result > 0)
            memcpy(slot->reply, data, length);
        xSemaphoreGive(slot->done);
    }
    xSemaphoreGive(lock);
}
