#pragma once

typedef void (*TaskFunction_t)(void *argument);

#define pdMS_TO_TICKS(ms) ((TickType_t)((uint64_t)(ms) * (uint64_t)configTICK_RATE_HZ / 1000U))
#define pdTICKS_TO_MS(ticks) ((TickType_t)((uint64_t)(ticks) * 1000U / (uint64_t)configTICK_RATE_HZ))

#define pdFALSE ((BaseType_t)0)
#define pdTRUE ((BaseType_t)1)
#define pdFAIL pdFALSE
#define pdPASS pdTRUE
#define errQUEUE_EMPTY ((BaseType_t)0)
#define errQUEUE_FULL ((BaseType_t)0)
#define errCOULD_NOT_ALLOCATE_REQUIRED_MEMORY (-1)
