#include <errno.h>

#include "FreeRTOS.h"
#include "door.h"
#include "task.h"

struct request {
    bool made;
    uint32_t end;
};

/* The NMI fills one box while the tasks empty the other. */
static volatile struct request boxes[2], current;
static volatile unsigned filling;
static volatile enum strike_drive level;
static uint32_t pulling_since;

static void merge(volatile struct request *into, uint32_t end)
{
    if (!into->made || end > into->end)
        into->end = end;
    into->made = true;
}

static void update(bool cancel)
{
    do {
        volatile struct request *box = &boxes[filling];

        filling ^= 1;
        if (box->made)
            merge(&current, box->end);
        box->made = false;
        uint32_t now = rtc_millis();
        if (cancel || (int32_t)(now - current.end) >= 0)
            current.made = false;
        cancel = false;
        if (!current.made) {
            level = STRIKE_OFF;
        } else if (level == STRIKE_OFF) {
            level = STRIKE_PULL;
            pulling_since = now;
        } else if (now - pulling_since > 21) {
            level = STRIKE_HOLD;
        }
        strike_set(level);
    } while (boxes[filling].made);
}

static void watch(void *unused)
{
    for (;;) {
        taskENTER_CRITICAL();
        update(false);
        taskEXIT_CRITICAL();
        vTaskDelay(pdMS_TO_TICKS(20));
    }
}

int door_init(void)
{
    return xTaskCreate(watch, "door", 128, NULL, 7, NULL) == pdPASS ? 0 : -ENOMEM;
}

void door_release(uint32_t ms)
{
    taskENTER_CRITICAL();
    merge(&current, rtc_millis() + ms);
    update(false);
    taskEXIT_CRITICAL();
}

void door_release_from_nmi(uint32_t ms)
{
    merge(&boxes[filling], rtc_millis() + ms);
    if (level == STRIKE_OFF)
        strike_set(STRIKE_PULL);
}

void door_lock(void)
{
    taskENTER_CRITICAL();
    update(true);
    taskEXIT_CRITICAL();
}
