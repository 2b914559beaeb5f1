#include <errno.h>
#include <string.h>

#include "FreeRTOS.h"
#include "rpc.h"
#include "task.h"

#define SLOT 1

struct call {
    struct call *next;
    TaskHandle_t task;
    uint8_t *reply;
    size_t capacity;
    int result;
    uint8_t tag;
};

static struct call *calls;
static unsigned in_progress;
static uint8_t last_tag;

static struct call **find(uint8_t tag)
{
    struct call **link = &calls;

    while (*link && (*link)->tag != tag)
        link = &(*link)->next;
    return link;
}

int rpc_init(void)
{
    return 0;
}

int rpc_call(const uint8_t *request, size_t length, uint8_t *reply, size_t capacity,
             uint32_t timeout_ms)
{
    struct call call = {NULL, xTaskGetCurrentTaskHandle(), reply, capacity, -ETIMEDOUT};

    taskENTER_CRITICAL();
    if (in_progress == RPC_MAX_CALLS) {
        taskEXIT_CRITICAL();
        return -EBUSY;
    }
    in_progress++;
    call.tag = ++last_tag;
    struct call **tail = &calls;
    while (*tail)
        tail = &(*tail)->next;
    *tail = &call;
    taskEXIT_CRITICAL();

    int error = link_send(call.tag, request, length);
    if (!error)
        ulTaskNotifyTakeIndexed(SLOT, pdTRUE, pdMS_TO_TICKS(timeout_ms));

    taskENTER_CRITICAL();
    struct call **link = &calls;
    while (*link != &call)
        link = &(*link)->next;
    *link = call.next;
    in_progress--;
    taskEXIT_CRITICAL();
    ulTaskNotifyTakeIndexed(SLOT, pdTRUE, 0);
    return error ? error : call.result;
}

void rpc_on_reply(uint8_t tag, const uint8_t *data, size_t length)
{
    vTaskSuspendAll();
    struct call *call = *find(tag);
    if (call) {
        call->result = length > call->capacity ? -EMSGSIZE : (int)length;
        if (call->result > 0)
            memcpy(call->reply, data, length);
        xTaskNotifyGiveIndexed(call->task, SLOT);
    }
    xTaskResumeAll();
}
