#include <errno.h>
#include <stdbool.h>
#include <string.h>

#include "FreeRTOS.h"
#include "rpc.h"
#include "semphr.h"

#define SLOT 1
#define OCCUPANCY (pdMS_TO_TICKS(100) + 1)

struct call {
    struct call *next;
    TaskHandle_t task;
    uint8_t *reply;
    size_t capacity;
    int result;
    bool sent;
};

static struct tag {
    bool occupied;
    TickType_t sent_at;
    struct call *owner;
} tags[RPC_TAGS];
static struct call *calls;
/* Held from choosing a tag to noting the time, so that a starved sender inherits priority. */
static SemaphoreHandle_t sending;

static TickType_t left(TickType_t since, TickType_t span)
{
    TickType_t passed = xTaskGetTickCount() - since;

    return passed < span ? span - passed : 0;
}

int rpc_init(void)
{
    sending = xSemaphoreCreateMutex();
    return sending ? 0 : -ENOMEM;
}

/* Gives 0 once it has tried to send, or else the ticks until a tag is free at the latest. */
static TickType_t try_to_send(struct call *call, const uint8_t *request, size_t length)
{
    TickType_t wait = OCCUPANCY;
    struct tag *tag;

    vTaskSuspendAll();
    for (tag = tags; tag < tags + RPC_TAGS; tag++) {
        TickType_t remaining = tag->occupied ? left(tag->sent_at, OCCUPANCY) : 0;

        wait = configMIN(wait, remaining);
        if (!wait) {
            tag->occupied = call->sent = true;
            tag->owner = call;
            break;
        }
    }
    xTaskResumeAll();
    if (wait)
        return wait;
    int error = link_send(tag - tags, request, length);
    tag->sent_at = xTaskGetTickCount();
    if (error) {
        tag->occupied = false;
        call->result = error;
    }
    return 0;
}

int rpc_call(const uint8_t *request, size_t length, uint8_t *reply, size_t capacity,
             uint32_t timeout_ms)
{
    struct call call = {NULL, xTaskGetCurrentTaskHandle(), reply, capacity, -ETIMEDOUT};
    TickType_t began = xTaskGetTickCount(), limit = pdMS_TO_TICKS(timeout_ms) + 1, wait;

    vTaskSuspendAll();
    call.next = calls;
    calls = &call;
    xTaskResumeAll();
    while (call.result == -ETIMEDOUT && (wait = left(began, limit))) {
        if (!call.sent) {
            xSemaphoreTake(sending, portMAX_DELAY);
            TickType_t until_free = try_to_send(&call, request, length);
            xSemaphoreGive(sending);
            wait = configMIN(wait, until_free);
        }
        if (wait)
            ulTaskNotifyTakeIndexed(SLOT, pdTRUE, wait);
    }
    vTaskSuspendAll();
    struct call **link = &calls;
    while (*link != &call)
        link = &(*link)->next;
    *link = call.next;
    for (int i = 0; i < RPC_TAGS; i++)
        if (tags[i].owner == &call)
            tags[i] = (struct tag){0};
    xTaskResumeAll();
    return call.result;
}

void rpc_on_reply(uint8_t tag, const uint8_t *data, size_t length)
{
    vTaskSuspendAll();
    struct call *owner = tags[tag].owner;
    tags[tag].occupied = false;
    tags[tag].owner = NULL;
    if (owner) {
        owner->result = length > owner->capacity ? -EMSGSIZE : (int)length;
        if (owner->result > 0)
            memcpy(owner->reply, data, length);
    }
    for (struct call *call = calls; call; call = call->next)
        if (call == owner || !call->sent)
            xTaskNotifyGiveIndexed(call->task, SLOT);
    xTaskResumeAll();
}
