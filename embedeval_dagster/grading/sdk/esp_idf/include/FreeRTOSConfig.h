#pragma once

#include <sdkconfig.h>

#define configTICK_RATE_HZ CONFIG_FREERTOS_HZ
#define configMAX_PRIORITIES 25
#define configMINIMAL_STACK_SIZE 1536
#define configTASK_NOTIFICATION_ARRAY_ENTRIES 1
#define configTIMER_TASK_PRIORITY 1
#define configTIMER_TASK_STACK_DEPTH 2048
#define configTIMER_QUEUE_LENGTH 10
