/* Prints what the kernel does. freertos_probe.txt is its output on FreeRTOS 11.2.0's POSIX port.
 * probe() runs in a task of priority 2, and the timer task has priority 4. */
#include <stdio.h>

#include "FreeRTOS.h"
#include "event_groups.h"
#include "message_buffer.h"
#include "semphr.h"

#define SHOW(expression) printf("%s = %d\n", #expression, (int)(expression))
#define TIMED(expression)                                                                   \
    do {                                                                                    \
        TickType_t began = xTaskGetTickCount();                                             \
        int result = (int)(expression);                                                     \
        printf("%s = %d after %d\n", #expression, result, (int)(xTaskGetTickCount() - began)); \
    } while (0)
#define TASK(name, ...) \
    static void name(void *unused) { __VA_ARGS__; vTaskDelete(NULL); }

static TaskHandle_t self, other;
static QueueHandle_t queue;
static SemaphoreHandle_t mutex;
static EventGroupHandle_t group;
static StreamBufferHandle_t stream;
static int item, one = 1, two = 2, three = 3, calls;
static uint32_t value;
static char bytes[32];

static void start(TaskFunction_t entry, UBaseType_t priority)
{
    xTaskCreate(entry, "probe", 4096, NULL, priority, &other);
}

TASK(low_reader, int got = 0; TIMED(xQueueReceive(queue, &got, 4)); SHOW(got))
TASK(high_reader, int taken = 0; TIMED(xQueueReceive(queue, &taken, 4)); SHOW(taken))
TASK(peeker, int seen = 0; TIMED(xQueuePeek(queue, &seen, 4)); SHOW(seen))
TASK(writer, TIMED(xQueueSend(queue, &three, 4)))

static void queues(void)
{
    queue = xQueueCreate(2, sizeof(int));
    TIMED(xQueueReceive(queue, &item, 0));
    TIMED(xQueueReceive(queue, &item, 3));
    SHOW(xQueueSend(queue, &one, 0));
    SHOW(xQueueSendToFront(queue, &two, 0));
    TIMED(xQueueSend(queue, &three, 2));
    SHOW(uxQueueSpacesAvailable(queue));
    SHOW(xQueuePeek(queue, &item, 0) * item);
    start(writer, 3);
    SHOW(xQueueReceive(queue, &item, 0) * item);
    SHOW(uxQueueMessagesWaiting(queue));
    start(writer, 3);
    SHOW(xQueueReset(queue));
    SHOW(xQueueReceive(queue, &item, 0) * item);
    puts("the most urgent reader is served first");
    start(low_reader, 1);
    vTaskDelay(1);
    start(high_reader, 3);
    xQueueSend(queue, &one, 0);
    vTaskDelay(5);
    puts("a woken reader can be overtaken, and keeps its deadline");
    start(low_reader, 1);
    vTaskDelay(2);
    xQueueSend(queue, &two, 0);
    SHOW(xQueueReceive(queue, &item, 0) * item);
    vTaskDelay(4);
    puts("a peek leaves the item to the next reader");
    start(high_reader, 3);
    start(peeker, 5);
    xQueueSend(queue, &three, 0);
    puts("suspension keeps the deadline, an abort ends it");
    start(high_reader, 3);
    vTaskSuspend(other);
    vTaskDelay(2);
    vTaskResume(other);
    SHOW(eTaskGetState(other));
    vTaskDelay(3);
    start(high_reader, 3);
    SHOW(xTaskAbortDelay(other));
    queue = xQueueCreate(1, sizeof(int));
    xQueueOverwrite(queue, &one);
    xQueueOverwrite(queue, &two);
    SHOW(xQueueReceive(queue, &item, 0) * item);
    QueueSetHandle_t set = xQueueCreateSet(2);
    SHOW(xQueueAddToSet(queue, set));
    TIMED(xQueueSelectFromSet(set, 2) == NULL);
    xQueueSend(queue, &one, 0);
    SHOW(xQueueRemoveFromSet(queue, set));
    SHOW(xQueueSelectFromSet(set, 0) == queue);
}

TASK(contender, TIMED(xSemaphoreTake(mutex, 3)); if (xSemaphoreGetMutexHolder(mutex) == other) xSemaphoreGive(mutex))

static void mutexes(void)
{
    mutex = xSemaphoreCreateMutex();
    SHOW(xSemaphoreGive(mutex));
    SHOW(xSemaphoreTake(mutex, 0));
    TIMED(xSemaphoreTake(mutex, 2));
    start(contender, 5);
    SHOW(uxTaskPriorityGet(NULL));
    vTaskDelay(4);
    SHOW(uxTaskPriorityGet(NULL));
    start(contender, 1);
    vTaskDelay(1);
    SHOW(xSemaphoreGive(mutex));
    SHOW(xSemaphoreTake(mutex, 0));
    xSemaphoreGive(mutex);
    vTaskDelay(2);
    puts("an inherited priority lasts until the last mutex is given");
    SemaphoreHandle_t outer = xSemaphoreCreateRecursiveMutex();
    SHOW(xSemaphoreTakeRecursive(outer, 0) + xSemaphoreTakeRecursive(outer, 0));
    xSemaphoreTake(mutex, 0);
    start(contender, 5);
    xSemaphoreGive(mutex);
    SHOW(uxTaskPriorityGet(NULL));
    SHOW(xSemaphoreGiveRecursive(outer));
    SHOW(xSemaphoreGiveRecursive(outer));
    SHOW(xSemaphoreGiveRecursive(outer));
    SHOW(uxTaskPriorityGet(NULL));
    SemaphoreHandle_t counter = xSemaphoreCreateCounting(2, 1);
    SHOW(xSemaphoreGive(counter));
    SHOW(xSemaphoreGive(counter));
    SHOW(uxSemaphoreGetCount(counter));
}

TASK(nudger, vTaskDelay(1); xTaskNotify(self, 9, eNoAction))
TASK(sleeper, TIMED(ulTaskNotifyTake(pdTRUE, portMAX_DELAY)))

static void notifications(void)
{
    TIMED(ulTaskNotifyTake(pdTRUE, 2));
    xTaskNotifyGive(self);
    xTaskNotifyGive(self);
    xTaskNotifyGive(self);
    SHOW(ulTaskNotifyTake(pdFALSE, 0));
    TIMED(xTaskNotifyWait(0, 0, &value, 1));
    SHOW(value);
    SHOW(ulTaskNotifyTake(pdTRUE, 0));
    SHOW(xTaskNotify(self, 5, eSetValueWithoutOverwrite));
    SHOW(xTaskNotify(self, 6, eSetValueWithoutOverwrite));
    SHOW(xTaskNotifyAndQuery(self, 8, eSetBits, &value) * value);
    SHOW(xTaskNotifyWait(0xff, 1, &value, 0) * value);
    SHOW(xTaskNotifyWait(4, 0xff, &value, 0));
    SHOW(value);
    xTaskNotify(self, 0, eNoAction);
    SHOW(xTaskNotifyStateClear(NULL));
    SHOW(ulTaskNotifyValueClear(NULL, 0xff));
    start(nudger, 3);
    TIMED(ulTaskNotifyTake(pdTRUE, 5));
    xTaskNotifyGiveIndexed(self, 1);
    TIMED(ulTaskNotifyTake(pdTRUE, 1));
    TIMED(ulTaskNotifyTakeIndexed(1, pdTRUE, 1));
    start(sleeper, 3);
    SHOW(eTaskGetState(other));
    vTaskSuspend(other);
    vTaskResume(other);
}

static void timeouts(void)
{
    TickType_t wake = xTaskGetTickCount(), left = 5;
    TimeOut_t timeout;
    vTaskDelay(1);
    TIMED(xTaskDelayUntil(&wake, 3));
    vTaskDelay(3);
    TIMED(xTaskDelayUntil(&wake, 3));
    vTaskDelay(4);
    TIMED(xTaskDelayUntil(&wake, 3));
    TIMED(xTaskDelayUntil(&wake, 3));
    vTaskSetTimeOutState(&timeout);
    vTaskDelay(2);
    SHOW(xTaskCheckForTimeOut(&timeout, &left));
    SHOW(left);
    vTaskDelay(3);
    SHOW(xTaskCheckForTimeOut(&timeout, &left));
    SHOW(left);
}

static void count(TimerHandle_t timer) { calls++; }
static void stall(void *unused, uint32_t ticks) { vTaskDelay(ticks); }

static void timers(void)
{
    TimerHandle_t timer = xTimerCreate("probe", 2, pdTRUE, NULL, count);
    int accepted = 0;
    xTimerStart(timer, 0);
    xTimerPendFunctionCall(stall, NULL, 7, 0);
    vTaskDelay(6);
    SHOW(calls);
    vTaskDelay(1);
    SHOW(calls);
    xTimerPendFunctionCall(stall, NULL, 3, 0);
    while (xTimerStop(timer, 0))
        accepted++;
    SHOW(accepted);
    SHOW(xTimerIsTimerActive(timer));
    TIMED(xTimerStop(timer, 9));
    SHOW(calls);
    vTimerSetReloadMode(timer, pdFALSE);
    xTimerPendFunctionCall(stall, NULL, 3, 0);
    xTimerStart(timer, 0);
    xTimerStop(timer, 0);
    vTaskDelay(4);
    SHOW(calls);
    xTimerPendFunctionCall(stall, NULL, 3, 0);
    xTimerChangePeriod(timer, 2, 0);
    vTaskDelay(4);
    SHOW(xTimerGetExpiryTime(timer) - xTaskGetTickCount());
    vTaskDelay(2);
    SHOW(xTimerIsTimerActive(timer));
}

TASK(bit_waiter, TIMED(xEventGroupWaitBits(group, 3, pdTRUE, pdTRUE, 3)))
TASK(stream_reader, TIMED(xStreamBufferReceive(stream, bytes, 8, 3)))

static void groups_and_buffers(void)
{
    static StaticStreamBuffer_t storage;
    static uint8_t ring[8];
    group = xEventGroupCreate();
    start(bit_waiter, 3);
    start(bit_waiter, 3);
    SHOW(xEventGroupSetBits(group, 5));
    SHOW(xEventGroupSetBits(group, 2));
    TIMED(xEventGroupWaitBits(group, 6, pdTRUE, pdTRUE, 2));
    TIMED(xEventGroupSync(group, 1, 5, 2));
    SHOW(xEventGroupGetBits(group));
    SHOW(xStreamBufferSpacesAvailable(xStreamBufferCreateStatic(8, 1, ring, &storage)));
    stream = xStreamBufferCreate(8, 4);
    start(stream_reader, 3);
    SHOW(xStreamBufferSend(stream, bytes, 2, 0));
    SHOW(xStreamBufferReset(stream));
    vTaskDelay(4);
    start(stream_reader, 3);
    xTaskNotifyGive(other);
    TIMED(xStreamBufferSend(stream, bytes, 12, 2));
    TIMED(xStreamBufferReceive(stream, bytes, 3, 2));
    TIMED(xStreamBufferSend(stream, bytes, 4, 2));
    stream = xMessageBufferCreate(16);
    TIMED(xMessageBufferSend(stream, bytes, 13, 2));
    SHOW(xMessageBufferSend(stream, bytes, 8, 0));
    SHOW(xMessageBufferIsFull(stream));
    SHOW(xMessageBufferReceive(stream, bytes, 7, 0));
    SHOW(xMessageBufferReceive(stream, bytes, 8, 0));
}

void probe(void)
{
    self = xTaskGetCurrentTaskHandle();
    void (*parts[])(void) = {queues, mutexes, notifications, timeouts, timers, groups_and_buffers};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        vTaskDelay(1);
        parts[i]();
    }
}
