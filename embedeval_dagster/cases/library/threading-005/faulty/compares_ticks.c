#include "FreeRTOS.h"
#include "control.h"
#include "task.h"

#define PERIOD pdMS_TO_TICKS(10)
#define STACK_WORDS 512

static void control_task(void *unused)
{
    TickType_t next = xTaskGetTickCount();
    uint32_t skipped = 0;

    for (;;) {
        control_step(skipped);
        TickType_t now = xTaskGetTickCount();
        next += PERIOD;
        for (skipped = 0; now >= next && skipped < 100; skipped++)
            next += PERIOD;
        vTaskDelay(next - now);
    }
}

int control_start(void)
{
    static StackType_t stack[STACK_WORDS];
    static StaticTask_t task;

    xTaskCreateStatic(control_task, "control", STACK_WORDS, NULL, 5, stack, &task);
    return 0;
}
