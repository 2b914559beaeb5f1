#include <FreeRTOS.h>

/* The models read this, in the order of Config in kernel.py, so a port only overrides headers. */
__attribute__((section(".keep.freertos"), used)) const uint32_t __freertos_config[] = {
    1000000 / configTICK_RATE_HZ,
    sizeof(StackType_t),
    configMAX_PRIORITIES,
    configTASK_NOTIFICATION_ARRAY_ENTRIES,
    configTIMER_TASK_PRIORITY,
    configTIMER_TASK_STACK_DEPTH,
    configTIMER_QUEUE_LENGTH,
};
